import java.util.Objects;

/** A tile and where it goes. */
final class Placement {
    private final Half first;
    private final Half second;

    Placement(Half first, Half second) {
        this.first = first;
        this.second = second;
    }

    Half first() {
        return first;
    }

    Half second() {
        return second;
    }

    @Override
    public boolean equals(Object other) {
        if (!(other instanceof Placement)) {
            return false;
        }
        Placement that = (Placement) other;
        return first.equals(that.first) && second.equals(that.second);
    }

    @Override
    public int hashCode() {
        return Objects.hash(first, second);
    }

    @Override
    public String toString() {
        return "(" + first + ", " + second + ")";
    }

    /** Half a tile, at position {@code a} of ring {@code d}. There may be no such cell. */
    static final class Half {
        private final Colour colour;
        private final int d;
        private final int a;

        Half(Colour colour, int d, int a) {
            this.colour = colour;
            this.d = d;
            this.a = a;
        }

        Colour colour() {
            return colour;
        }

        int d() {
            return d;
        }

        int a() {
            return a;
        }

        @Override
        public boolean equals(Object other) {
            if (!(other instanceof Half)) {
                return false;
            }
            Half that = (Half) other;
            return colour == that.colour && d == that.d && a == that.a;
        }

        @Override
        public int hashCode() {
            return Objects.hash(colour, d, a);
        }

        @Override
        public String toString() {
            return "(" + colour + ", " + d + ", " + a + ")";
        }
    }
}
