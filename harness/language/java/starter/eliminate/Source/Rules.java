import java.util.Set;
import java.util.TreeSet;

/**
 * YOUR CODE GOES HERE: the rules of Eliminate.
 *
 * <p>Each TODO names the rules it stands for. Keep the names below, since Wire uses them, and add
 * whatever else you need.
 */
final class Rules {
    private Rules() {}

    /** One game. After each action Wire reports the fields and the score. */
    static final class Engine {
        State state = State.NOT_READY;
        int die1;
        int die2;
        Set<Integer> eliminated = new TreeSet<>();

        int score() {
            // TODO: eliminate.score
            return 0;
        }

        void reset() {
            // TODO: eliminate.reset
        }

        /** Asks for a roll. If the engine does roll, the dice show these faces. */
        void roll(int face1, int face2) {
            // TODO: eliminate.roll-when-ready, eliminate.roll, eliminate.unplayable,
            // eliminate.doubles, eliminate.dice-stay, eliminate.no-win
        }

        /** Chooses a number, which may be any number. To refuse, {@code throw new Refused()}. */
        void select(int value) throws Refused {
            // TODO: eliminate.not-rolled, eliminate.not-rolled-elsewhere, eliminate.idle-select,
            // eliminate.half-of-doubles, eliminate.taken, eliminate.sum, eliminate.first-face,
            // eliminate.sum-after-face, eliminate.second-face
        }
    }

    /** One of the numbers 1 to 12. */
    static final class Entry {
        int value;
        boolean selected;

        Entry(int value) {
            this.value = value;
        }

        String text() {
            // TODO: eliminate.entry-new
            return "0";
        }

        void select() {
            // TODO: eliminate.entry-select
        }

        void clear() {
            // TODO: eliminate.entry-select
        }

        void set(int newValue) {
            // TODO: eliminate.entry-set, eliminate.entry-set-keeps-mark
        }
    }

    /** Two real, random dice. */
    static final class Dice {
        int die1() {
            // TODO: eliminate.dice-keep
            return 0;
        }

        int die2() {
            // TODO: eliminate.dice-keep
            return 0;
        }

        void roll() {
            // TODO: eliminate.dice-range, eliminate.dice-fair
        }

        void reset() {
            // TODO: eliminate.dice-zero
        }
    }
}
