package testfest;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.EnumMap;
import java.util.Map;

/** Answers one document after another with the submission's classes. */
final class Adapter {
    private final Plan plan;
    private final Map<Part, Classes> loaded = new EnumMap<>(Part.class);
    /** Classes that no case can change are loaded once, and so stay compiled. */
    private final Map<Part, Boolean> isReusable = new EnumMap<>(Part.class);
    /** The finished steps of the case in hand. */
    private final StringBuilder steps = new StringBuilder();

    private Adapter(Plan plan) {
        this.plan = plan;
    }

    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Adapter adapter = new Adapter(new Plan());
        adapter.reportAnyExit();
        for (Tag root = Tag.readDocument(input); root != null; root = Tag.readDocument(input)) {
            adapter.answer(root);
        }
        // Threads that the submission started must not keep the JVM alive.
        Runtime.getRuntime().halt(0);
    }

    private void answer(Tag root) throws IOException {
        Part part = Part.answering(root.name);
        Classes classes = classesFor(part);
        steps.setLength(0);
        Console.renew();
        try {
            if (part == Part.ENGINE) {
                new EnginePlay(classes).play(root, steps);
            } else if (part == Part.ENTRY) {
                SmallPlays.entry(classes, root, steps);
            } else {
                SmallPlays.dice(classes, root, steps);
            }
            Console.reply("<results>" + steps + "</results>");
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
        Console.reply(answer + "testfest-fault\t" + fault.verdict + "\t" + fault.fields());
    }

    /** Nothing can stop System.exit on today's JDKs, but the case can say who called it. */
    private void reportAnyExit() {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                if (Classes.running != null) {
                    report(Fault.exited(Classes.running, main.getStackTrace()));
                }
            }
        });
    }
}
