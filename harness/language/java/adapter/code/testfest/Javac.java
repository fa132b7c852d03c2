package testfest;

import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** The JDK's compiler, which sees only the files that it is given. */
public final class Javac {
    private static final int ERRORS_SHOWN = 5;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);
    /** Joining strings the old way spares each newly loaded class some milliseconds. */
    private final List<String> options = new ArrayList<>(
            Arrays.asList("-cp", ".testfest/adapter.jar", "-proc:none", "-g", "-XDstringConcat=inline"));

    public Javac(Plan plan) {
        options.addAll(plan.values("flags"));
    }

    /** Compiles for a kind of input, and gives the errors. Imports that nothing needs go from the sources. */
    public List<Diagnostic<? extends JavaFileObject>> compile(List<Source> sources, String kind) throws IOException {
        List<Diagnostic<? extends JavaFileObject>> errors = errors(sources, kind);
        List<Source> trimmed = new ArrayList<>();
        for (Source source : sources) {
            trimmed.add(withoutFailedImports(source, errors));
        }
        if (trimmed.equals(sources)) {
            return errors;
        }
        List<Diagnostic<? extends JavaFileObject>> left = errors(trimmed, kind);
        List<Diagnostic<? extends JavaFileObject>> telling = new ArrayList<>();
        for (int index = 0; index < sources.size(); index++) {
            List<Diagnostic<? extends JavaFileObject>> own = within(trimmed.get(index), left);
            if (own.isEmpty()) {
                sources.set(index, trimmed.get(index));
            } else {
                // The import may have been needed, and then its error says the most.
                telling.addAll(trimmed.get(index) == sources.get(index) ? own : within(sources.get(index), errors));
            }
        }
        return telling;
    }

    /** Those of the errors that lie in a file. */
    public static List<Diagnostic<? extends JavaFileObject>> within(
            Source source, List<Diagnostic<? extends JavaFileObject>> errors) {
        List<Diagnostic<? extends JavaFileObject>> own = new ArrayList<>(errors);
        own.removeIf(error -> error.getSource() != source);
        return own;
    }

    /** The first few errors, as the compiler words them. */
    public static String shown(List<Diagnostic<? extends JavaFileObject>> errors) {
        StringJoiner lines = new StringJoiner("\n");
        errors.stream().limit(ERRORS_SHOWN).forEach(error -> lines.add(error.toString()));
        if (errors.size() > ERRORS_SHOWN) {
            lines.add("and " + (errors.size() - ERRORS_SHOWN) + " more");
        }
        return lines.toString();
    }

    public JavacTask parser(Source source) {
        return task(Arrays.asList(source), new DiagnosticCollector<>());
    }

    private List<Diagnostic<? extends JavaFileObject>> errors(List<Source> sources, String kind) throws IOException {
        Path classes = Files.createDirectories(Plan.classes(kind));
        try (Stream<Path> earlier = Files.walk(classes)) {
            earlier.map(Path::toFile).filter(File::isFile).forEach(File::delete);
        }
        files.setLocation(StandardLocation.CLASS_OUTPUT, Arrays.asList(classes.toFile()));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        boolean hasCompiled = task(sources, diagnostics).call();
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(diagnostics.getDiagnostics());
        errors.removeIf(it -> hasCompiled || it.getKind() == Diagnostic.Kind.NOTE
                || it.getKind() != Diagnostic.Kind.ERROR && !options.contains("-Werror"));
        for (Diagnostic<?> error : errors) {
            if (error.getCode().equals("compiler.err.class.cant.write")) {
                throw new IOException(error.getMessage(Locale.ROOT));
            }
        }
        return errors;
    }

    private JavacTask task(List<Source> sources, DiagnosticCollector<JavaFileObject> listener) {
        return (JavacTask) compiler.getTask(new StringWriter(), files, listener, options, null, sources);
    }

    /** An editor adds imports of JUnit or JavaFX that stay behind, unused. Line numbers are kept. */
    private static Source withoutFailedImports(Source source, List<Diagnostic<? extends JavaFileObject>> errors) {
        String[] lines = source.text.split("\n", -1);
        for (Diagnostic<?> error : within(source, errors)) {
            long index = error.getLineNumber() - 1;
            if (index >= 0 && index < lines.length) {
                lines[(int) index] = lines[(int) index].replaceFirst("\\bimport\\s[\\w\\s.*]+;", "");
            }
        }
        String text = String.join("\n", lines);
        return text.equals(source.text) ? source : source.with(text);
    }
}
