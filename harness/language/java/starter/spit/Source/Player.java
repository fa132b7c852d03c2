import java.util.LinkedList;

/**
 * One player's cards, each a number from 0 to 13. The last card of a stock or a reserve is its top.
 * Change the lists in place: the answer is read from them.
 */
final class Player {
    private final LinkedList<Integer> hand;
    private final LinkedList<Integer> stock;
    private final LinkedList<Integer> reserve;

    Player(LinkedList<Integer> hand, LinkedList<Integer> stock, LinkedList<Integer> reserve) {
        this.hand = hand;
        this.stock = stock;
        this.reserve = reserve;
    }

    LinkedList<Integer> hand() {
        return hand;
    }

    LinkedList<Integer> stock() {
        return stock;
    }

    LinkedList<Integer> reserve() {
        return reserve;
    }
}
