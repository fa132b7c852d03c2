import java.util.List;

/**
 * YOUR CODE GOES HERE: the rules of Spit.
 *
 * <p>Each TODO names the rules it stands for. Keep the names below, since Wire uses them, and add
 * whatever else you need. A method that returns a boolean returns false to refuse.
 */
final class Rules {
    private Rules() {}

    /** One pile. Its cards are listed from bottom to top. */
    static final class Pile {
        Cards cards = new Cards();

        Pile(int first) {
            cards.add(first);
        }

        boolean play(int card) {
            // TODO: spit.sequence, spit.out-of-sequence, spit.no-wrap, spit.zero
            return false;
        }

        void newSpit(int card) {
            // TODO: spit.new-spit, spit.own-state
        }
    }

    /** Plays the simple player's whole game. */
    static Outcome playAlone(Player player, Pile pile1, Pile pile2) {
        // TODO: spit.solo-order, spit.solo-either-pile, spit.solo-draw, spit.solo-stuck,
        // spit.solo-blocked
        return Outcome.OUT;
    }

    /** Two players racing. {@code who} and {@code pile} count from 0, so they index the lists. */
    static final class Game {
        private final List<Player> players;
        private final List<Pile> piles;
        Status status = Status.PLAYING;

        Game(List<Player> players, List<Pile> piles) {
            this.players = players;
            this.piles = piles;
        }

        boolean play(int who, int card, int pile) {
            // TODO: spit.in-hand, spit.stuck-lapses, spit.win, spit.over
            return false;
        }

        boolean draw(int who) {
            // TODO: spit.draw, spit.empty-stock, spit.hand-limit, spit.over
            return false;
        }

        boolean declareStuck(int who) {
            // TODO: spit.flip, spit.stuck-twice, spit.really-stuck, spit.stalemate,
            // spit.both-declare, spit.over
            return false;
        }
    }
}
