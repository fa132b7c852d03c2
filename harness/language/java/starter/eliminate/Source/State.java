/** Where a game stands. */
enum State { NOT_READY, READY, ROLLED, ROLLED2, LOST }
