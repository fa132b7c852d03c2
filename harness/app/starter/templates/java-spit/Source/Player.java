import java.util.LinkedList;

/**
 * One player's cards, each a number from 0 to 13. The last card of a stock or a reserve is its top.
 * Change the lists in place: the answer is read from them.
 */
record Player(LinkedList<Integer> hand, LinkedList<Integer> stock, LinkedList<Integer> reserve) {}
