package testfest.calls;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import testfest.Console;
import testfest.Javac;
import testfest.Plan;
import testfest.Source;

/** Compiles every file that can be compiled, and adds to the plan why each other one cannot. */
public final class Examiner {
    private Examiner() {}

    public static void main(String[] arguments) throws IOException {
        Plan plan = new Plan();
        Javac javac = new Javac(plan);
        List<Source> sources = plan.sources(Calls.KIND);
        List<Source> broken = new ArrayList<>(sources);
        broken.removeIf(source -> Calls.trouble(plan, source).isEmpty());
        sources.removeAll(broken);
        Console.tell("begun", "");
        try {
            while (!sources.isEmpty() && leaveOutFailures(plan, sources, javac.compile(sources, Calls.KIND), broken)) {
                sources.removeAll(broken);
            }
        } catch (IOException | IllegalArgumentException failed) {
            Console.tell("failed", failed.toString());
        }
        if (sources.isEmpty()) {
            Console.tell("unfit " + Calls.KIND, Calls.trouble(plan, broken.get(0)));
            return;
        }
        broken.forEach(source -> Console.tell("note", Calls.trouble(plan, source).split("\n")[0]));
        Console.tell("fit " + Calls.KIND, "");
    }

    /** Adds the files with errors to those that are broken, and tells whether there were any errors. */
    private static boolean leaveOutFailures(
            Plan plan, List<Source> sources, List<Diagnostic<? extends JavaFileObject>> errors, List<Source> broken)
            throws IOException {
        boolean isAnyPlaced = errors.stream().anyMatch(error -> sources.contains(error.getSource()));
        List<Source> earlier = new ArrayList<>(broken);
        for (Source source : sources) {
            List<Diagnostic<? extends JavaFileObject>> own = isAnyPlaced ? Javac.within(source, errors) : errors;
            if (!own.isEmpty()) {
                String cause = earlier.stream()
                        .filter(other -> source.has(Pattern.quote(other.fileName().split("\\W")[0])))
                        .map(other -> " needs " + other.getName() + ", and " + Calls.trouble(plan, other))
                        .findFirst()
                        .orElse(" does not compile\n" + Javac.shown(own));
                plan.add("broken " + source.getName(), source.getName() + cause);
                broken.add(source);
            }
        }
        return !errors.isEmpty();
    }
}
