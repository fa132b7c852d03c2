import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * YOUR CODE GOES HERE: the rules of one turn of Ingenious.
 *
 * <p>Each TODO names the rules it stands for. Keep the names below, since Wire uses them, and add
 * whatever else you need. To refuse, throw {@code new Fault("why")}: the turn ends there.
 */
final class Rules {
    private Rules() {}

    /** Stands between one player and the board. */
    static final class Turn {
        private Map<Colour, Integer> scores;
        private List<Tile> hand;
        private List<Tile> bag;

        /** The board lists what was placed before, all legally. The bag's first tile is drawn first. */
        Turn(int players, List<Placement> board, Map<Colour, Integer> scores, List<Tile> hand, List<Tile> bag) {
            this.scores = scores;
            this.hand = hand;
            this.bag = bag;
            // TODO: build the board for this many players, with its start cells and tiles.
        }

        /** Checks and scores a placement. Returns the tile drawn, if there is one. */
        Optional<Tile> place(Placement placement) throws Fault {
            // TODO: ingenious.owed, ingenious.in-hand, ingenious.either-way-round
            // TODO: ingenious.on-board, ingenious.joined, ingenious.free, ingenious.touching,
            // ingenious.opening
            // TODO: ingenious.score, ingenious.bonus, ingenious.bonus-once
            // TODO: ingenious.draw, ingenious.no-tiles-left
            return Optional.empty();
        }

        /** The player has no more actions. */
        void end() throws Fault {
            // TODO: ingenious.must-place, ingenious.no-actions, ingenious.excused
        }
    }
}
