/** One player's cards. Change them in place, as with {@code hand().discard(7)}: the answer is read from them. */
final class Player {
    private final Cards hand;
    private final Cards stock;
    private final Cards reserve;

    Player(Cards hand, Cards stock, Cards reserve) {
        this.hand = hand;
        this.stock = stock;
        this.reserve = reserve;
    }

    Cards hand() {
        return hand;
    }

    Cards stock() {
        return stock;
    }

    Cards reserve() {
        return reserve;
    }
}
