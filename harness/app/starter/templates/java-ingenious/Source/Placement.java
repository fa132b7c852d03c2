/** A tile and where it goes. */
record Placement(Half first, Half second) {
    /** Half a tile, at position {@code a} of ring {@code d}. There may be no such cell. */
    record Half(Colour colour, int d, int a) {}
}
