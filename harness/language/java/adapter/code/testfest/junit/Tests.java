package testfest.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import testfest.Console;
import testfest.Loader;
import testfest.Plan;
import testfest.Source;

/** One file of JUnit's tests, each of which is run with a class loader of its own. */
public final class Tests {
    static final String WORKSHOP = ".testfest";
    static final String PROGRAM = WORKSHOP + "/classes/calls";
    private static final String CLASSES = WORKSHOP + "/classes/tests";
    private static final String FOLDER = "tests";
    private static final int MOST_FRAMES = 50;
    /** What each file of data took the place of, or null. */
    private static final Map<Path, byte[]> REPLACED = new HashMap<>();
    private static ClassLoader libraries;
    /** The number of the flaw that this test has met, if it has. */
    private static volatile Integer met;

    private final Plan plan;
    private final List<String> methods = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<String> runners = new ArrayList<>();
    private final List<String> path = new ArrayList<>(Arrays.asList(CLASSES, FOLDER, PROGRAM));
    private final Compilation compiled;
    /** Whether the code can leave things behind that no later look would find. */
    private final boolean areUntidy;
    private Flaw fatal;

    /** Answers a request to load. */
    public Tests(Plan plan, List<?> request) throws IOException {
        this.plan = plan;
        for (Object method : (List<?>) request.get(2)) {
            methods.add(((List<?>) method).get(0) + "." + ((List<?>) method).get(1));
        }
        write((List<?>) request.get(3));
        areUntidy = Stream.concat(sources.stream(), plan.sources("calls").stream())
                .anyMatch(it -> it.has("(ProcessBuilder|FileDescriptor|getRuntime)"));
        List<String> jars = Files.readAllLines(Paths.get(WORKSHOP, "jars"));
        libraries = libraries == null ? loader(jars, Tests.class.getClassLoader()) : libraries;
        List<Source> all = new ArrayList<>(sources);
        addRunner(all, "4", "(org\\.junit(?!\\.jupiter|\\.platform)|junit\\.framework)", "org/junit/Test.class");
        addRunner(all, "5", "org\\.junit\\.jupiter", "org/junit/jupiter/api/Test.class");
        compiled = new Compilation(all, new HashSet<>(methods));
        compiled.fatal = fatal;
        String classPath = WORKSHOP + "/adapter.jar:" + String.join(":", jars) + ":" + PROGRAM;
        List<String> options = Arrays.asList("-cp", classPath, "-d", CLASSES, "-proc:none", "-g", "-nowarn",
                "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "10000");
        compiled.run(options, request.get(1).equals(true) ? libraries : null);
        if (compiled.fatal == null) {
            // So that no test's time goes on starting JUnit.
            take(-1, new Runner.Tally());
        }
    }

    /** What a method throws in place of what could not be compiled. */
    public static Error flawed(int number) {
        met = met == null ? Integer.valueOf(number) : met;
        return new LinkageError("this method cannot be run");
    }

    /** Answers a request to test, and tells whether this JVM is still fit for another. */
    public boolean run(int index) throws IOException {
        for (String name : compiled.classes.keySet()) {
            if (Files.exists(Paths.get(PROGRAM, name.replace('.', '/') + ".class"))) {
                Console.record("value twin " + name);
                break;
            }
        }
        Flaw flaw = compiled.fatal != null ? compiled.fatal : compiled.removed.get(methods.get(index));
        Runner.Tally tally = new Runner.Tally();
        met = null;
        if (flaw == null) {
            take(index, tally);
            flaw = met == null ? null : compiled.flaws.get(met);
        }
        if (flaw != null) {
            Console.record(withTroubles(flaw).record());
        } else if (tally.failure instanceof OutOfMemoryError) {
            Console.record("exhausted");
            return false;
        } else if (tally.failure != null) {
            Console.record(described(Loader.unwrapped(tally.failure)));
        } else {
            Console.record(tally.passed > 0 ? "value passed " + tally.skipped : "value skipped");
        }
        return !areUntidy;
    }

    private void take(int index, Runner.Tally tally) throws IOException {
        Console.renewAside();
        try (URLClassLoader loader = loader(path, libraries)) {
            loader.setDefaultAssertionStatus(true);
            Thread.currentThread().setContextClassLoader(loader);
            List<Class<?>> classes = new ArrayList<>();
            for (Map.Entry<String, String> it : compiled.classes.entrySet()) {
                Class<?> type = it.getValue().equals(sources.get(0).getName()) ? loader.loadClass(it.getKey()) : null;
                if (index >= 0 && type != null && (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers()))) {
                    classes.add(type);
                }
            }
            for (String name : runners) {
                Runner runner = (Runner) loader.loadClass(name).getConstructor().newInstance();
                runner.run(classes, (type, method) -> indexOf(type, method) == index, tally);
            }
        } catch (ReflectiveOperationException | RuntimeException | Error failed) {
            tally.fail(failed);
        }
    }

    /** That of the method which a class has by this name, or else the last. */
    private int indexOf(Class<?> type, String name) {
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            if (methods.contains(owner.getSimpleName() + "." + name)) {
                return methods.indexOf(owner.getSimpleName() + "." + name);
            }
        }
        return methods.size() - 1;
    }

    /** What seems to be missing may lie in a file that was left out. */
    private Flaw withTroubles(Flaw flaw) throws IOException {
        StringJoiner message = new StringJoiner("\n").add(flaw.message);
        plan.sources("calls").forEach(source -> plan.values("broken " + source.getName()).forEach(message::add));
        return new Flaw(flaw.source, flaw.position, flaw.kind, message.toString());
    }

    private String described(Throwable thrown) throws IOException {
        List<Source> all = new ArrayList<>(sources);
        all.addAll(plan.sources("calls"));
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String name = frame.getClassName();
            if (compiled.classes.containsKey(name) || new File(PROGRAM, name.replace('.', '/') + ".class").exists()) {
                String function = name.substring(name.lastIndexOf('.') + 1) + "." + frame.getMethodName();
                all.stream().filter(it -> it.fileName().equals(frame.getFileName())).limit(1)
                        .forEach(it -> frames.add(Flaw.frame(it, frame.getLineNumber(), function)));
            }
            if (frames.size() == MOST_FRAMES) {
                break;
            }
        }
        String kind = thrown instanceof AssertionError ? "assertion" : "error";
        String message = thrown.getMessage() == null ? "" : thrown.getMessage();
        return Flaw.raised(thrown.getClass().getSimpleName(), kind, message, String.join(",", frames));
    }

    private void addRunner(List<Source> all, String version, String sign, String resource) throws IOException {
        if (sources.stream().noneMatch(it -> it.has(sign))) {
            return;
        } else if (libraries.getResource(resource) == null) {
            String how = " is not installed: on Debian or Ubuntu, run `apt-get install junit" + version + "`";
            fatal = new Flaw(sources.get(0), 0, "unfit", "JUnit " + version + how);
        }
        String file = WORKSHOP + "/JUnit" + version + ".java";
        all.add(new Source(file, new String(Files.readAllBytes(Paths.get(file)), StandardCharsets.UTF_8)));
        runners.add("testfest.runners.JUnit" + version);
    }

    /** Data lies in tests/, and also where it would if the tests were run from there. */
    private void write(List<?> files) throws IOException {
        for (Map.Entry<Path, byte[]> earlier : REPLACED.entrySet()) {
            Files.deleteIfExists(earlier.getKey());
            if (earlier.getValue() != null) {
                Files.write(earlier.getKey(), earlier.getValue());
            }
        }
        REPLACED.clear();
        for (String folder : Arrays.asList(CLASSES, FOLDER)) {
            try (Stream<Path> earlier = Files.walk(Files.createDirectories(Paths.get(folder)))) {
                earlier.skip(1).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
        for (Object file : files) {
            String name = (String) ((List<?>) file).get(0);
            byte[] bytes = Base64.getDecoder().decode((String) ((List<?>) file).get(1));
            if (name.endsWith(".java")) {
                String text = new String(bytes, bytes.length > 0 && bytes[0] >> 1 == -1 ? "UTF-16" : "UTF-8");
                sources.add(new Source(name, text.replace("\ufeff", "").replaceAll("\r\n?", "\n")));
                continue;
            }
            Path beside = Paths.get(name).toAbsolutePath();
            REPLACED.put(beside, Files.isRegularFile(beside) ? Files.readAllBytes(beside) : null);
            for (Path place : Arrays.asList(beside, Paths.get(FOLDER, name))) {
                Files.createDirectories(place.getParent());
                Files.write(place, bytes);
            }
            if (name.contains("resources/")) {
                path.add(FOLDER + "/" + name.substring(0, name.indexOf("resources/")) + "resources");
            }
        }
    }

    private static URLClassLoader loader(List<String> path, ClassLoader parent) throws IOException {
        URL[] places = new URL[path.size()];
        for (int index = 0; index < places.length; index++) {
            places[index] = new File(path.get(index)).toURI().toURL();
        }
        return new URLClassLoader(places, parent);
    }
}
