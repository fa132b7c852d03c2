import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plays a {@code <turn>} document on the class in Rules. */
final class Wire {
    private Wire() {}

    static void answer(Element request, Results results) {
        if (!request.name().equals("turn")) {
            throw request.unexpected();
        }
        Element board = request.child("board");
        Element player = request.child("player");
        Rules.Turn turn = new Rules.Turn(board.number("players"), placements(board),
                scores(player.child("score")), tiles(player), tiles(request.child("administrator")));
        try {
            for (Placement placement : placements(request.child("actions"))) {
                Tile drawn = turn.place(placement).orElse(null);
                if (drawn == null) {
                    results.add("false");
                } else {
                    results.add("tile").with("c0", drawn.c0()).with("c1", drawn.c1());
                }
            }
            turn.end();
        } catch (Fault fault) {
            results.add("bad").with("reason", fault.getMessage());
        }
    }

    private static Map<Colour, Integer> scores(Element score) {
        Map<Colour, Integer> scores = new EnumMap<>(Colour.class);
        for (Colour colour : Colour.values()) {
            scores.put(colour, score.number(colour.name().toLowerCase(Locale.ROOT)));
        }
        return scores;
    }

    private static List<Tile> tiles(Element parent) {
        List<Tile> tiles = new ArrayList<>();
        for (Element child : parent.children()) {
            if (child.name().equals("tile")) {
                tiles.add(new Tile(colour(child, "c0"), colour(child, "c1")));
            }
        }
        return tiles;
    }

    private static List<Placement> placements(Element parent) {
        List<Placement> placements = new ArrayList<>();
        for (Element child : parent.children()) {
            placements.add(new Placement(half(child, 0), half(child, 1)));
        }
        return placements;
    }

    private static Placement.Half half(Element placement, int n) {
        return new Placement.Half(colour(placement, "c" + n), placement.number("d" + n), placement.number("a" + n));
    }

    private static Colour colour(Element element, String attribute) {
        try {
            return Colour.valueOf(element.text(attribute));
        } catch (IllegalArgumentException error) {
            throw element.invalid(attribute);
        }
    }
}
