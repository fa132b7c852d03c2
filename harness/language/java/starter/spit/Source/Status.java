/** Where a two-player game stands. */
enum Status { PLAYING, WON1, WON2, STALEMATE }
