import java.util.Objects;

/** A tile, the way round it was listed: it does not equal the same tile turned round. */
final class Tile {
    private final Colour c0;
    private final Colour c1;

    Tile(Colour c0, Colour c1) {
        this.c0 = c0;
        this.c1 = c1;
    }

    Colour c0() {
        return c0;
    }

    Colour c1() {
        return c1;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Tile)) {
            return false;
        }
        Tile that = (Tile) other;
        return c0 == that.c0 && c1 == that.c1;
    }

    @Override
    public int hashCode() {
        return Objects.hash(c0, c1);
    }

    @Override
    public String toString() {
        return "(" + c0 + ", " + c1 + ")";
    }
}
