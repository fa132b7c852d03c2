import java.util.LinkedList;

/**
 * Cards from bottom to top, each a number from 0 to 13. A plain LinkedList has its top at the other
 * end. As in any list, {@code remove(3)} removes the fourth card: to remove a 3, use {@link #discard}.
 */
final class Cards extends LinkedList<Integer> {
    private static final long serialVersionUID = 1;

    /** Removes one card of this rank, and says whether there was one. */
    boolean discard(int card) {
        return removeFirstOccurrence(card);
    }

    /** The top card, or null if there is none. */
    @Override
    public Integer peek() {
        return peekLast();
    }

    /** Takes the top card. */
    @Override
    public Integer pop() {
        return removeLast();
    }

    /** Puts a card on top. */
    @Override
    public void push(Integer card) {
        addLast(card);
    }
}
