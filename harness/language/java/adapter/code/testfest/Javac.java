package testfest;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** The JDK's compiler, which sees only the files that it is given. */
final class Javac {
    private static final int ERRORS_SHOWN = 5;
    /** Joining strings the old way spares each newly loaded class some milliseconds. */
    private static final List<String> OPTIONS =
            List.of("-cp", ".testfest/classes/adapter", "-proc:none", "-nowarn", "-XDstringConcat=inline");

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

    /** Returns the files as they were compiled, which is without imports that nothing needs. */
    List<Source> compile(List<Source> sources, Part part) throws IOException {
        List<Diagnostic<? extends JavaFileObject>> errors = errors(sources, part);
        if (errors.isEmpty()) {
            return sources;
        }
        List<Source> trimmed = new ArrayList<>();
        for (Source source : sources) {
            trimmed.add(withoutFailedImports(source, errors));
        }
        if (!trimmed.equals(sources) && errors(trimmed, part).isEmpty()) {
            return trimmed;
        }
        List<String> lines = new ArrayList<>();
        for (Diagnostic<?> error : errors.subList(0, Math.min(errors.size(), ERRORS_SHOWN))) {
            lines.add(error.toString());
        }
        if (errors.size() > ERRORS_SHOWN) {
            lines.add("and " + (errors.size() - ERRORS_SHOWN) + " more");
        }
        throw Fault.unfit(part.className + " does not compile", lines);
    }

    JavacTask parser(Source source) {
        return task(List.of(source), OPTIONS, new DiagnosticCollector<>());
    }

    private List<Diagnostic<? extends JavaFileObject>> errors(List<Source> sources, Part part) throws IOException {
        Path classes = Files.createDirectories(Plan.classes(part));
        List<String> options = new ArrayList<>(OPTIONS);
        options.addAll(List.of("-d", classes.toString()));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        task(sources, options, diagnostics).call();
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(diagnostics.getDiagnostics());
        errors.removeIf(error -> error.getKind() != Diagnostic.Kind.ERROR);
        for (Diagnostic<?> error : errors) {
            if (error.getCode().equals("compiler.err.class.cant.write")) {
                throw new IOException(error.getMessage(Locale.ROOT));
            }
        }
        return errors;
    }

    private JavacTask task(List<Source> sources, List<String> options, DiagnosticCollector<JavaFileObject> listener) {
        return (JavacTask) compiler.getTask(Writer.nullWriter(), files, listener, options, null, sources);
    }

    /** An editor adds imports of JUnit or JavaFX that stay behind, unused. Line numbers are kept. */
    private static Source withoutFailedImports(Source source, List<Diagnostic<? extends JavaFileObject>> errors) {
        String[] lines = source.text.split("\n", -1);
        for (Diagnostic<? extends JavaFileObject> error : errors) {
            long index = error.getLineNumber() - 1;
            if (error.getSource() == source && index >= 0 && index < lines.length) {
                lines[(int) index] = lines[(int) index].replaceFirst("\\bimport\\s[\\w\\s.*]+;", "");
            }
        }
        String text = String.join("\n", lines);
        return text.equals(source.text) ? source : source.with(text);
    }
}
