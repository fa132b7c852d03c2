package testfest.junit;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import testfest.Source;

/** Keeps a team's tests to the program's interface and the fair parts of the libraries. */
final class Confinement extends TreePathScanner<Void, Void> {
    /** The classes and members of libraries that may be used, as `java.lang.Math#abs`. */
    private static final Pattern FAIR = Pattern.compile(String.join("|",
            "java\\.lang\\.(?!Class#|Module|Package|Process|Runtime#|Security|StackTraceE|StackW|System#|Thread#)"
                    + "(?!ClassLoader)[A-Z]\\w*#(?!getStackTrace|printStackTrace\\(\\w).*",
            "java\\.lang\\.Class#(|getName|getSimpleName|isInstance|cast)(\\(.*)?",
            "java\\.lang\\.System#(|in|out|err|set(In|Out|Err)|lineSeparator|arraycopy|exit|\\w+Time\\w*)(\\(.*)?",
            "java\\.lang\\.Thread#(|sleep.*)",
            "java\\.(math|time|text|nio\\.charset|lang\\.annotation)\\..*",
            "java\\.util\\.((function|stream|regex|concurrent|concurrent\\.atomic)\\.)?"
                    + "(?!ServiceL|\\w*ResourceB)[A-Z].*",
            "java\\.util\\.logging\\.Level#.*",
            "java\\.util\\.logging\\.Logger#(|getGlobal|getLogger|setLevel|log|severe|warning|info|fine\\w*)(\\(.*)?",
            "java\\.io\\.(ByteArray|String|Print|Buffered|InputStream|OutputStream|Reader|Writer|\\w*Exception).*",
            "(junit\\.framework|org\\.opentest4j|org\\.hamcrest|org\\.junit(\\.function)?)\\.[A-Z].*",
            "org\\.junit\\.(rules\\.(Expected|Timeout)|runner\\.RunWith|runners\\.(Parameterized|MethodSorters)).*",
            "org\\.junit\\.jupiter\\.(api(\\.function)?|params(\\.provider)?)\\.(?!CsvFile)[A-Z].*",
            "org\\.assertj\\.core\\.(api|data)\\.[^#]*#(?!.*(Of\\(java\\.(io|nio|net)|Field|xtract|Recursi|Method)).*"));
    /** Other properties tell where the program lies. */
    private static final Pattern SEPARATOR = Pattern.compile("System\\.getProperty\\(\"(line|file|path)\\.separator\"\\)");
    /** What any class or enum has. */
    private static final Pattern COMMON = Pattern.compile("class|equals|hashCode|toString|valueOf|values");

    private final Trees trees;
    private final Surroundings around;
    /** The interface. If it is empty, any name of the program's will do. */
    private final List<?> names;
    private final Source source;
    private final Consumer<Flaw> found;

    Confinement(Trees trees, Surroundings around, List<?> names, Source source, Consumer<Flaw> found) {
        this.trees = trees;
        this.around = around;
        this.names = names;
        this.source = source;
        this.found = found;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree != null && !(tree instanceof ImportTree)) {
            Element used = trees.getElement(new TreePath(getCurrentPath(), tree));
            String kind = objection(used);
            if ("prying".equals(kind) && tree instanceof MethodInvocationTree && SEPARATOR.matcher(tree.toString()).matches()) {
                return null;
            }
            CompilationUnitTree file = getCurrentPath().getCompilationUnit();
            // The compiler adds trees of its own, which lie nowhere.
            if (kind != null && trees.getSourcePositions().getEndPosition(file, tree) > 0) {
                found.accept(new Flaw(source, trees.getSourcePositions().getStartPosition(file, tree), kind, name(used)));
            }
        }
        return super.scan(tree, nothing);
    }

    private static String name(Element used) {
        return (used.getKind() == ElementKind.CONSTRUCTOR ? used.getEnclosingElement() : used).getSimpleName().toString();
    }

    /** The kind of flaw that it is to use this, or null. */
    private String objection(Element used) {
        Element top = used;
        while (top != null && top.getEnclosingElement() != null
                && top.getEnclosingElement().getKind() != ElementKind.PACKAGE) {
            top = top.getEnclosingElement();
        }
        if (!(top instanceof TypeElement)) {
            return null;
        }
        String type = ((TypeElement) top).getQualifiedName().toString();
        if (around.libraries.getResource(type.replace('.', '/') + ".class") != null) {
            boolean isWhole = used == top || used.getSimpleName().contentEquals("class");
            return FAIR.matcher(type + "#" + (isWhole ? "" : used)).matches() ? null : "prying";
        }
        boolean isKnown = names.isEmpty() || names.contains(name(used)) || COMMON.matcher(name(used)).matches();
        return isKnown || !around.program.containsKey(type) || trees.getTree(top) != null ? null : "foreign";
    }
}
