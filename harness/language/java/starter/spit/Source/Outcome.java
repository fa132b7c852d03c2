/** How the simple player's game ends. */
enum Outcome { OUT, BLOCKED }
