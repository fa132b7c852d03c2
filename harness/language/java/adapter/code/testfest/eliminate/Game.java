package testfest.eliminate;

import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import testfest.Console;
import testfest.Plan;

/** Plays one document after another with the submission's classes. */
public final class Game {
    private final Plan plan;
    private final Map<Part, Classes> loaded = new EnumMap<>(Part.class);
    /** Classes that no case can change are loaded once, and so stay compiled. */
    private final Map<Part, Boolean> isReusable = new EnumMap<>(Part.class);
    /** The finished steps of the case in hand. */
    private final StringBuilder steps = new StringBuilder();

    public Game(Plan plan) {
        this.plan = plan;
    }

    public void play(String document) throws IOException {
        Tag root = Tag.root(document);
        Part part = Part.answering(root.name);
        Classes classes = classesFor(part);
        steps.setLength(0);
        Console.renewAside();
        try {
            if (part == Part.ENGINE) {
                new EnginePlay(classes).play(root, steps);
            } else if (part == Part.ENTRY) {
                SmallPlays.entry(classes, root, steps);
            } else {
                SmallPlays.dice(classes, root, steps);
            }
            Console.record("answer <results>" + steps + "</results>");
        } catch (Fault fault) {
            // A class whose initialiser has failed can never be used again.
            loaded.put(part, classes.afresh());
            report(fault);
        }
    }

    private Classes classesFor(Part part) throws IOException {
        Classes classes = loaded.get(part);
        if (classes == null) {
            classes = Classes.compiledFor(part, plan);
            isReusable.put(part, !classes.haveStaticState());
        } else if (!isReusable.get(part)) {
            classes = classes.afresh();
        }
        loaded.put(part, classes);
        return classes;
    }

    private void report(Fault fault) {
        String finished = steps.substring(0, steps.lastIndexOf(">") + 1);
        String answer = finished.isEmpty() ? "" : "<results>" + finished + "</results>";
        Console.record("answer " + answer + "testfest-fault\t" + fault.verdict + "\t" + Console.fields(fault.getMessage()));
    }

    /** Answers for a case that has called System.exit from this stack. */
    public void reportExit(StackTraceElement[] stack) {
        if (Classes.running != null) {
            report(Fault.exited(Classes.running, stack));
        }
    }
}
