/** The six colours, in the order of their start cells. */
enum Colour { BLUE, ORANGE, YELLOW, PURPLE, RED, GREEN }
