/** A tile, the way round it was listed. */
record Tile(Colour c0, Colour c1) {}
