import java.util.List;
import java.util.Locale;
import java.util.StringTokenizer;

/** Plays a {@code <pile>}, {@code <solo>} or {@code <spit>} document on what is in Rules. */
final class Wire {
    private Wire() {}

    static void answer(Element request, Results results) {
        switch (request.name()) {
            case "pile":
                playPile(request, results);
                break;
            case "solo":
                playSolo(request, results);
                break;
            case "spit":
                playGame(request, results);
                break;
            default:
                throw request.unexpected();
        }
    }

    private static void playPile(Element request, Results results) {
        Rules.Pile pile = pile(request, "first");
        for (Element action : request.children()) {
            boolean accepted = true;
            switch (action.name()) {
                case "play":
                    accepted = pile.play(card(action, "card"));
                    break;
                case "new-spit":
                    pile.newSpit(card(action, "card"));
                    break;
                default:
                    throw action.unexpected();
            }
            results.add("step").with("top", pile.cards.getLast()).with("refused", !accepted);
        }
        results.add("end").with("pile", pile.cards);
    }

    private static void playSolo(Element request, Results results) {
        Player player = player(request);
        Rules.Pile pile1 = pile(request, "pile1");
        Rules.Pile pile2 = pile(request, "pile2");
        Outcome outcome = Rules.playAlone(player, pile1, pile2);
        results.add("end")
                .with("outcome", outcome.name().toLowerCase(Locale.ROOT))
                .with("hand", player.hand())
                .with("stock", player.stock())
                .with("reserve", player.reserve())
                .with("pile1", pile1.cards)
                .with("pile2", pile2.cards);
    }

    private static void playGame(Element request, Results results) {
        if (request.children().size() != 3) {
            throw new BadInput("<spit> needs two <player> elements and <actions>");
        }
        Element one = request.children().get(0);
        Element two = request.children().get(1);
        List<Player> players = List.of(player(one), player(two));
        List<Rules.Pile> piles = List.of(pile(one, "pile"), pile(two, "pile"));
        Rules.Game game = new Rules.Game(players, piles);
        for (Element action : request.child("actions").children()) {
            int who = action.number("player") - 1;
            boolean accepted;
            switch (action.name()) {
                case "play":
                    accepted = game.play(who, card(action, "card"), action.number("pile") - 1);
                    break;
                case "draw":
                    accepted = game.draw(who);
                    break;
                case "stuck":
                    accepted = game.declareStuck(who);
                    break;
                default:
                    throw action.unexpected();
            }
            results.add("step")
                    .with("status", game.status.name().toLowerCase(Locale.ROOT))
                    .with("tops", List.of(piles.get(0).cards.getLast(), piles.get(1).cards.getLast()))
                    .with("hand1", players.get(0).hand())
                    .with("hand2", players.get(1).hand())
                    .with("refused", !accepted);
        }
    }

    private static Player player(Element element) {
        return new Player(cards(element, "hand"), cards(element, "stock"), cards(element, "reserve"));
    }

    private static Rules.Pile pile(Element element, String attribute) {
        return new Rules.Pile(card(element, attribute));
    }

    private static int card(Element element, String attribute) {
        List<Integer> listed = cards(element, attribute);
        if (listed.size() != 1) {
            throw element.invalid(attribute);
        }
        return listed.get(0);
    }

    private static Cards cards(Element element, String attribute) {
        Cards cards = new Cards();
        StringTokenizer words = new StringTokenizer(element.text(attribute));
        try {
            while (words.hasMoreTokens()) {
                cards.add(rank(words.nextToken()));
            }
        } catch (NumberFormatException error) {
            throw element.invalid(attribute);
        }
        return cards;
    }

    private static int rank(String word) {
        switch (word) {
            case "A":
                return 1;
            case "J":
                return 11;
            case "Q":
                return 12;
            case "K":
                return 13;
            default:
                return Integer.parseInt(word);
        }
    }
}
