import java.util.List;
import java.util.TreeSet;

/** Plays an {@code <eliminate>}, {@code <entry>} or {@code <dice>} document on the classes in Rules. */
final class Wire {
    private Wire() {}

    static void answer(Element request, Results results) {
        switch (request.name()) {
            case "eliminate":
                playEngine(request, results);
                break;
            case "entry":
                playEntry(request, results);
                break;
            case "dice":
                playDice(request, results);
                break;
            default:
                throw request.unexpected();
        }
    }

    private static void playEngine(Element request, Results results) {
        Rules.Engine engine = new Rules.Engine();
        step(engine, results);
        for (Element action : request.children()) {
            try {
                switch (action.name()) {
                    case "reset":
                        engine.reset();
                        break;
                    case "roll":
                        engine.roll(action.number("die1"), action.number("die2"));
                        break;
                    case "select":
                        engine.select(action.number("value"));
                        break;
                    default:
                        throw action.unexpected();
                }
                step(engine, results);
            } catch (Refused refused) {
                step(engine, results).with("refused", true);
            }
        }
    }

    private static Results step(Rules.Engine engine, Results results) {
        return results.add("step")
                .with("state", engine.state)
                .with("score", engine.score())
                .with("dice", List.of(engine.die1, engine.die2))
                .with("eliminated", new TreeSet<>(engine.eliminated));
    }

    private static void playEntry(Element request, Results results) {
        Rules.Entry entry = new Rules.Entry(request.number("value"));
        step(entry, results);
        for (Element action : request.children()) {
            switch (action.name()) {
                case "select":
                    entry.select();
                    break;
                case "clear":
                    entry.clear();
                    break;
                case "set":
                    entry.set(action.number("value"));
                    break;
                default:
                    throw action.unexpected();
            }
            step(entry, results);
        }
    }

    private static void step(Rules.Entry entry, Results results) {
        results.add("step").with("value", entry.value).with("text", entry.text()).with("selected", entry.selected);
    }

    private static void playDice(Element request, Results results) {
        Rules.Dice dice = new Rules.Dice();
        step(dice, results);
        for (int left = request.number("rolls"); left > 0; left--) {
            dice.roll();
            step(dice, results);
        }
        dice.reset();
        step(dice, results);
    }

    private static void step(Rules.Dice dice, Results results) {
        results.add("step")
                .with("dice", List.of(dice.die1(), dice.die2()))
                .with("again", List.of(dice.die1(), dice.die2()));
    }
}
