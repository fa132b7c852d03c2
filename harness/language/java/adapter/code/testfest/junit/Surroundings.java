package testfest.junit;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import testfest.Plan;
import testfest.Source;

/** What every file of tests meets. It is read before any of the program has run. */
public final class Surroundings {
    static final String WORKSHOP = ".testfest";
    static final String PROGRAM = WORKSHOP + "/classes/calls";

    final Plan plan;
    final List<Source> sources;
    final Map<String, byte[]> program = Classes.in(PROGRAM);
    final List<String> jars = Files.readAllLines(Paths.get(WORKSHOP, "jars"));
    final ClassLoader libraries = new URLClassLoader(Classes.places(jars), Surroundings.class.getClassLoader());
    /** The source of the runner for each version of JUnit. */
    final Map<String, Source> runners = new HashMap<>();
    /** What each file of data took the place of, or null. */
    final Map<Path, byte[]> replaced = new HashMap<>();

    public Surroundings(Plan plan) throws IOException {
        this.plan = plan;
        sources = plan.sources("calls");
        for (String version : new String[] {"4", "5"}) {
            String file = WORKSHOP + "/JUnit" + version + ".java";
            runners.put(version, new Source(file, new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8)));
        }
    }
}
