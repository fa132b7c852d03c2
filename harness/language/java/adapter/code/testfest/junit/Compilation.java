package testfest.junit;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import testfest.Source;

/** Tests compiled against a program. A method that does not compile gives way to one that says why. */
final class Compilation {
    private static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = COMPILER.getStandardFileManager(null, null, null);
    private static final int MOST_ROUNDS = 8;
    /** Begins the body of a method that gave way. */
    private static final String MARK = "/*" + UUID.randomUUID() + "*/";

    /** Why each method that gave way did so. */
    final List<Flaw> flaws = new ArrayList<>();
    /** Why each test that had to go altogether did so, by its class and name. */
    final Map<String, Flaw> removed = new HashMap<>();
    /** The file of each class. */
    final Map<String, String> classes = new TreeMap<>();
    /** The code of each. */
    final Map<String, ByteArrayOutputStream> output = new HashMap<>();
    /** The names that were not found, as the code spells them. */
    final Set<String> missing = new TreeSet<>();
    /** Why no test can be run, if none can. */
    Flaw fatal;

    private final List<Source> sources;
    private final Set<String> tests;

    /** `tests` has each test method by its class and name. */
    Compilation(List<Source> sources, Set<String> tests) {
        this.sources = new ArrayList<>(sources);
        this.tests = tests;
    }

    /** With `names`, it is a team's code, and any use that goes beyond them and the fair libraries is a flaw too. */
    void run(Surroundings around, List<?> names) throws IOException {
        String path = Surroundings.WORKSHOP + "/adapter.jar:" + String.join(":", around.jars) + ":" + Surroundings.PROGRAM;
        List<String> options = Arrays.asList("-cp", path, "-proc:none", "-g", "-nowarn", "-XDstringConcat=inline",
                "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "10000");
        String first = "";
        for (int round = 0; fatal == null; round++) {
            DiagnosticCollector<JavaFileObject> said = new DiagnosticCollector<>();
            JavacTask task = (JavacTask) COMPILER.getTask(new StringWriter(), files(), said, options, null, sources);
            List<CompilationUnitTree> units = new ArrayList<>();
            task.parse().forEach(units::add);
            task.analyze();
            Trees trees = Trees.instance(task);
            List<Flaw> found = new ArrayList<>();
            for (int index = 0; index < units.size(); index++) {
                Source source = sources.get(index);
                if (names != null && !around.runners.containsValue(source)) {
                    new Confinement(trees, around, names, source, flaw -> {
                        if (!source.text.startsWith(MARK, source.text.lastIndexOf('{', (int) flaw.position) + 1)) {
                            found.add(flaw);
                        }
                    }).scan(new TreePath(units.get(index)), null);
                }
            }
            if (found.isEmpty() && errors(said).isEmpty()) {
                task.generate();
            }
            found.addAll(errors(said));
            if (found.isEmpty()) {
                return;
            }
            for (Flaw flaw : found) {
                // What is missing by now went for an earlier flaw, or hid behind one.
                flaw.message += first.isEmpty() || !flaw.kind.equals("unfit") ? "" : "\nand before that: " + first;
            }
            first = round == 0 ? errors(said).stream().map(it -> it.message).findFirst().orElse("") : first;
            fatal = round == MOST_ROUNDS ? found.get(0) : null;
            for (int index = 0; index < units.size(); index++) {
                mend(index, units.get(index), trees.getSourcePositions(), found);
            }
        }
    }

    private List<Flaw> errors(DiagnosticCollector<JavaFileObject> said) {
        List<Flaw> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> it : said.getDiagnostics()) {
            if (it.getKind() == Diagnostic.Kind.ERROR) {
                Source source = sources.get(Math.max(0, sources.indexOf(it.getSource())));
                errors.add(new Flaw(source, it.getPosition(), "unfit", it.getMessage(Locale.ROOT)));
                if (it.getCode().matches("compiler.err.(cant.resolve|doesnt.exist).*") && it.getStartPosition() >= 0
                        && it.getEndPosition() > it.getStartPosition()) {
                    String name = source.text.substring((int) it.getStartPosition(), (int) it.getEndPosition());
                    missing.add(name.replaceAll("^import\\s|[\\s;]", ""));
                }
            }
        }
        return errors;
    }

    /** Takes out of a file each import, field and method with a flaw. Line numbers are kept. */
    private void mend(int index, CompilationUnitTree unit, SourcePositions positions, List<Flaw> found) {
        Source source = sources.get(index);
        Map<Long, Tree> members = new TreeMap<>((a, b) -> Long.compare(b, a));
        Map<Tree, String> owners = new HashMap<>();
        List<Tree> all = new ArrayList<>(unit.getImports());
        all.addAll(unit.getTypeDecls());
        for (int next = 0; next < all.size(); next++) {
            Tree tree = all.get(next);
            if (tree instanceof ClassTree) {
                all.addAll(((ClassTree) tree).getMembers());
                ((ClassTree) tree).getMembers().forEach(it -> owners.put(it, ((ClassTree) tree).getSimpleName() + "."));
            } else if (positions.getEndPosition(unit, tree) > 0) {
                members.putIfAbsent(positions.getStartPosition(unit, tree), tree);
            }
        }
        List<Flaw> left = new ArrayList<>(found);
        left.removeIf(it -> it.source != source);
        StringBuilder text = new StringBuilder(source.text);
        members.forEach((start, tree) -> {
            long end = positions.getEndPosition(unit, tree);
            List<Flaw> own = new ArrayList<>(left);
            own.removeIf(it -> it.position < start || it.position >= end);
            if (!left.removeAll(own)) {
                return;
            }
            MethodTree method = tree instanceof MethodTree ? (MethodTree) tree : null;
            long body = method == null || method.getBody() == null
                    ? end : positions.getStartPosition(unit, method.getBody());
            String name = method == null ? "" : owners.get(tree) + method.getName();
            if (own.stream().allMatch(it -> it.position >= body)) {
                flaws.add(own.get(0));
                blank(text, body, end, "{" + MARK + "throw testfest.junit.Tests.flawed(" + (flaws.size() - 1) + ");}");
            } else if (tests.contains(name) || method == null && text.charAt(start.intValue()) != '@'
                    || method != null && method.getModifiers().getAnnotations().isEmpty()) {
                removed.put(name, own.get(0));
                blank(text, start, end, "");
            } else {
                // The framework would not miss it.
                fatal = own.get(0);
            }
        });
        fatal = left.isEmpty() ? fatal : left.get(0);
        sources.set(index, source.text.contentEquals(text) ? source : source.with(text.toString()));
    }

    private static void blank(StringBuilder text, long start, long end, String instead) {
        text.replace((int) start, (int) end, instead + text.substring((int) start, (int) end).replaceAll("[^\n]", ""));
    }

    private JavaFileManager files() {
        return new ForwardingJavaFileManager<JavaFileManager>(FILES) {
            /** A class of the program's would come before one of JUnit's that is imported with a star. */
            @Override
            public Iterable<JavaFileObject> list(Location place, String name, Set<JavaFileObject.Kind> kinds, boolean deep)
                    throws IOException {
                List<JavaFileObject> listed = new ArrayList<>();
                super.list(place, name, kinds, deep).forEach(listed::add);
                List<String> hidden = Arrays.asList("Test", "Assert", "Assertions", "Before", "BeforeEach");
                listed.removeIf(it -> place == StandardLocation.CLASS_PATH && it.getName().contains(Surroundings.PROGRAM)
                        && (name.matches("(org\\.)?(junit|hamcrest|opentest4j).*")
                                || hidden.stream().anyMatch(own -> it.isNameCompatible(own, it.getKind()))));
                return listed;
            }

            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location place, String name, JavaFileObject.Kind kind, FileObject source) {
                classes.put(name, source.getName());
                output.put(name, new ByteArrayOutputStream());
                return new SimpleJavaFileObject(new File("/" + name).toURI(), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return output.get(name);
                    }
                };
            }
        };
    }
}
