package testfest.junit;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Modifier;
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
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import testfest.Console;
import testfest.Loader;
import testfest.Source;

/** One file of JUnit's tests, each of which is run with a class loader of its own. */
public final class Tests {
    private static final String FOLDER = "tests";
    private static final int MOST_FRAMES = 50;
    private static final Pattern DECLARATION = Pattern.compile("\\b(?:class|interface|enum|record)\\s+(\\w+)");
    /** The number of the flaw that this test has met, if it has. */
    private static volatile Integer met;

    private final Surroundings around;
    private final List<String> methods = new ArrayList<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<String> runners = new ArrayList<>();
    private final List<String> resources = new ArrayList<>(Arrays.asList(FOLDER));
    private final Compilation compiled;
    /** What to do about classes that lie in the wrong package, if any still do. */
    private final Set<String> advice;
    private final Map<String, byte[]> classes;
    /** Whether the code can leave things behind that no later look would find. */
    public final boolean areUntidy;
    private Flaw fatal;

    /** Answers a request to load. */
    public Tests(Surroundings around, List<?> request) throws IOException {
        this.around = around;
        for (Object method : (List<?>) request.get(2)) {
            methods.add(((List<?>) method).get(0) + "." + ((List<?>) method).get(1));
        }
        List<?> names = request.get(1) instanceof List ? (List<?>) request.get(1) : null;
        write((List<?>) request.get(3), names != null);
        if (names != null) {
            standAside(names);
        }
        areUntidy = Stream.concat(sources.stream(), around.sources.stream())
                .anyMatch(it -> it.has("(ProcessBuilder|FileDescriptor|getRuntime)"));
        Compilation asWritten = compile(sources, names);
        Packages packages = new Packages(around.program.keySet(), asWritten.missing, sources.get(0));
        List<Source> moved = new ArrayList<>(sources);
        moved.replaceAll(packages::moved);
        compiled = packages.canHelp() ? compile(moved, names) : asWritten;
        advice = packages.advice;
        if (new Packages(around.program.keySet(), compiled.missing, sources.get(0)).advice.isEmpty()) {
            advice.clear();
        }
        classes = new HashMap<>(around.program);
        compiled.output.forEach((name, bytes) -> classes.put(name, bytes.toByteArray()));
        if (compiled.fatal == null) {
            // So that no test's time goes on starting JUnit.
            take(-1, new Runner.Tally());
        }
    }

    private Compilation compile(List<Source> tests, List<?> names) throws IOException {
        List<Source> all = new ArrayList<>(tests);
        runners.clear();
        addRunner(all, "4", "(org\\.junit(?!\\.jupiter|\\.platform)|junit\\.framework)", "org/junit/Test.class");
        addRunner(all, "5", "org\\.junit\\.jupiter", "org/junit/jupiter/api/Test.class");
        Compilation compilation = new Compilation(all, new HashSet<>(methods));
        compilation.fatal = fatal;
        compilation.run(around, names);
        return compilation;
    }

    /** What a method throws in place of what could not be compiled. */
    public static Error flawed(int number) {
        met = met == null ? Integer.valueOf(number) : met;
        return new LinkageError("this method cannot be run");
    }

    /** The records that answer a request to test. */
    public List<String> run(int index) throws IOException {
        List<String> records = new ArrayList<>();
        compiled.classes.keySet().stream().filter(around.program::containsKey).limit(1)
                .forEach(name -> records.add("value twin " + name));
        records.add(outcome(index));
        return records;
    }

    private String outcome(int index) throws IOException {
        Flaw flaw = compiled.fatal != null ? compiled.fatal : compiled.removed.get(methods.get(index));
        Runner.Tally tally = new Runner.Tally();
        met = null;
        if (flaw == null) {
            take(index, tally);
            flaw = met == null ? null : compiled.flaws.get(met);
        }
        // A program cannot excuse itself.
        tally.excuses.stream()
                .filter(it -> Stream.of(it.getStackTrace()).anyMatch(at -> around.program.containsKey(at.getClassName())))
                .forEach(tally::fail);
        if (flaw != null) {
            return withTroubles(flaw).record();
        } else if (tally.failure instanceof OutOfMemoryError) {
            return "exhausted";
        } else if (tally.failure != null) {
            return described(Loader.unwrapped(tally.failure));
        }
        return tally.passed > 0 ? "value passed " + (tally.skipped + tally.excuses.size()) : "value skipped";
    }

    /** Renames each class of a team's that would replace one of the program's, unless the tests are about it. */
    private void standAside(List<?> names) {
        Set<String> clashing = new HashSet<>();
        for (Source source : sources) {
            for (Matcher declared = DECLARATION.matcher(source.text); declared.find();) {
                String name = declared.group(1);
                if (around.program.keySet().stream().anyMatch(it -> ("." + it).endsWith("." + name))) {
                    clashing.add(name);
                }
            }
        }
        clashing.removeAll(names);
        for (String name : clashing) {
            String use = "(?<![\\w$\"])" + name + "(?![\\w$\"])";
            sources.replaceAll(it -> it.with(it.text.replaceAll(use, name + "\\$")));
            methods.replaceAll(it -> it.replaceAll(use, name + "\\$"));
        }
    }

    private void take(int index, Runner.Tally tally) throws IOException {
        Console.renewAside();
        try (Classes loader = new Classes(classes, resources, around.libraries)) {
            Thread.currentThread().setContextClassLoader(loader);
            List<Class<?>> types = new ArrayList<>();
            for (Map.Entry<String, String> it : compiled.classes.entrySet()) {
                Class<?> type = it.getValue().equals(sources.get(0).getName()) ? loader.loadClass(it.getKey()) : null;
                if (index >= 0 && type != null && (type.getEnclosingClass() == null || Modifier.isStatic(type.getModifiers()))) {
                    types.add(type);
                }
            }
            for (String name : runners) {
                Runner runner = (Runner) loader.loadClass(name).getConstructor().newInstance();
                runner.run(types, (type, method) -> indexOf(type, method) == index, tally);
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
    private Flaw withTroubles(Flaw flaw) {
        if (!flaw.kind.equals("unfit")) {
            return flaw;
        }
        StringJoiner message = new StringJoiner("\n").add(flaw.message);
        advice.forEach(message::add);
        around.sources.forEach(source -> around.plan.values("broken " + source.getName()).forEach(message::add));
        return new Flaw(flaw.source, flaw.position, flaw.kind, message.toString());
    }

    private String described(Throwable thrown) {
        List<Source> all = new ArrayList<>(sources);
        all.addAll(around.sources);
        List<String> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            String name = frame.getClassName();
            if (classes.containsKey(name)) {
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

    private void addRunner(List<Source> all, String version, String sign, String resource) {
        if (sources.stream().noneMatch(it -> it.has(sign))) {
            return;
        } else if (around.libraries.getResource(resource) == null) {
            String how = " is not installed: on Debian or Ubuntu, run `apt-get install junit" + version + "`";
            fatal = new Flaw(sources.get(0), 0, "unfit", "JUnit " + version + how);
        }
        all.add(around.runners.get(version));
        runners.add("testfest.runners.JUnit" + version);
    }

    /** Data lies in tests/, and also where it would if the tests were run from there. */
    private void write(List<?> files, boolean isConfined) throws IOException {
        for (Map.Entry<Path, byte[]> earlier : around.replaced.entrySet()) {
            Files.deleteIfExists(earlier.getKey());
            if (earlier.getValue() != null) {
                Files.write(earlier.getKey(), earlier.getValue());
            }
        }
        around.replaced.clear();
        try (Stream<Path> earlier = Files.walk(Files.createDirectories(Paths.get(FOLDER)))) {
            earlier.skip(1).sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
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
            List<Path> places = new ArrayList<>(Arrays.asList(Paths.get(FOLDER, name)));
            // A team's data takes the place of none of the program's.
            if (!isConfined || Files.notExists(beside) && !name.startsWith(Surroundings.WORKSHOP)) {
                around.replaced.put(beside, Files.isRegularFile(beside) ? Files.readAllBytes(beside) : null);
                places.add(beside);
            }
            for (Path place : places) {
                Files.createDirectories(place.getParent());
                Files.write(place, bytes);
            }
            if (name.contains("resources/")) {
                resources.add(FOLDER + "/" + name.substring(0, name.indexOf("resources/")) + "resources");
            }
        }
    }
}
