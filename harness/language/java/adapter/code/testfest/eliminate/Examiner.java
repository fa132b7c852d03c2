package testfest.eliminate;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import testfest.Console;
import testfest.Javac;
import testfest.Plan;
import testfest.Source;

/** Compiles each class with what it needs, and tells the harness which inputs it can answer. */
public final class Examiner {
    private static final int PROBES = 12;
    private static final int PROBE_MILLISECONDS = 10_000;

    private final Plan plan = new Plan();
    private final Javac javac = new Javac(plan);
    private final Set<String> notes = new HashSet<>();

    private Examiner() throws IOException {}

    public static void main(String[] arguments) throws IOException {
        Examiner examiner = new Examiner();
        Console.tell("begun", "");
        for (Part part : Part.values()) {
            try {
                examiner.build(part);
                Console.tell("fit " + part.kind, "");
                if (part == Part.ENGINE) {
                    examiner.probeEngine();
                }
            } catch (Fault fault) {
                Console.tell("unfit " + part.kind, fault.getMessage());
            } catch (IOException | IllegalArgumentException failed) {
                Console.tell("failed", failed.toString());
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private void note(String note) {
        if (notes.add(note)) {
            Console.tell("note", note);
        }
    }

    private void build(Part part) throws IOException {
        if (plan.values("files " + part.kind).isEmpty()) {
            throw Fault.missing(part);
        } else if (part != Part.ENGINE) {
            compile(plan.sources(part.kind), part);
            require(Classes.compiledFor(part, plan), part, Member.of(part));
            return;
        }
        try {
            buildEngine(plan.sources(part.kind));
        } catch (Fault withOwnDice) {
            try {
                buildEngine(plan.sources("spare"));
                note("the engine is checked with plain dice, since DiceSelection cannot be used");
            } catch (Fault withSpareDice) {
                throw withOwnDice;
            }
        }
    }

    private void buildEngine(List<Source> sources) throws IOException {
        compile(sources, Part.ENGINE);
        Classes classes = Classes.compiledFor(Part.ENGINE, plan);
        require(classes, Part.ENGINE, Member.of(Part.ENGINE));
        require(classes, Part.ENTRY, Arrays.asList(Member.GET_VALUE, Member.ENTRY_IS_SELECTED));
        require(classes, Part.DICE, Arrays.asList(Member.ROLL_DICE, Member.GET_DIE1, Member.GET_DIE2));
        Departures.of(classes).forEach(this::note);
        List<Source> scripted = new ArrayList<>();
        for (Source source : sources) {
            scripted.add(StandIn.scripted(source, classes.type(Part.DICE), javac));
        }
        compile(scripted, Part.ENGINE);
    }

    private void compile(List<Source> sources, Part part) throws IOException {
        String errors = Javac.shown(javac.compile(sources, part.kind));
        if (!errors.isEmpty()) {
            throw Fault.unfit(part.className + " does not compile", Arrays.asList(errors));
        }
    }

    private void require(Classes classes, Part part, List<Member> members) {
        Class<?> type = classes.type(part);
        List<String> names = new ArrayList<>();
        List<String> mismatches = new ArrayList<>();
        for (Member member : members) {
            Executable found = member.in(type);
            if (found == null) {
                names.add(member.identifier);
                mismatches.addAll(member.mismatch(type));
            } else if (!Modifier.isPublic(found.getModifiers())) {
                note("some members of " + part.className + " that should be public are not");
            } else if (Modifier.isStatic(found.getModifiers())) {
                note("some members of " + part.className + " are static, so all its objects share what they use");
            }
        }
        if (!names.isEmpty()) {
            String cause = "missing or misdeclared in " + part.className + ": " + String.join(", ", names);
            throw Fault.unfit(cause, mismatches);
        }
    }

    /**
     * Looks for an engine whose rolls cannot be scripted, and whose cases would thus pass or fail by
     * luck. One that does not roll at all is left to the cases, as is one that throws or hangs.
     */
    private void probeEngine() throws IOException {
        Classes classes = Classes.compiledFor(Part.ENGINE, plan);
        Set<String> shown = new HashSet<>();
        boolean wasAsked = false;
        Console.renewAside();
        stopIfItHangs();
        try {
            for (int probe = 0; probe < PROBES; probe++) {
                EnginePlay engine = new EnginePlay(classes.afresh());
                engine.reset();
                engine.roll(5, 2);
                wasAsked |= Script.wasAsked();
                shown.add(Arrays.toString(engine.faces()));
            }
        } catch (Fault leftToTheCases) {
            return;
        }
        if (shown.size() > 1 || !wasAsked && !shown.contains("[0, 0]")) {
            String habit = wasAsked ? "does not take its rolls from DiceSelection" : "never calls DiceSelection.roll()";
            Console.tell("flag", "the engine " + habit + ", so a person must grade it");
            throw Fault.unfit("the engine " + habit + ", so its rolls cannot be scripted", Arrays.asList(
                    "Have its roll() call roll() on a DiceSelection, and take the faces from",
                    "getDie1() and getDie2(), with no random numbers of its own."));
        }
    }

    private static void stopIfItHangs() {
        new Thread(() -> {
            try {
                Thread.sleep(PROBE_MILLISECONDS);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
            Runtime.getRuntime().halt(0);
        }).start();
    }
}
