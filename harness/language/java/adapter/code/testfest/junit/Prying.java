package testfest.junit;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;

/** Finds where a team's test uses a part of a library that could show how the program is written. */
final class Prying extends TreePathScanner<Void, Void> {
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
            "java\\.io\\.(ByteArray|String|Print|Buffered|InputStream|OutputStream|Reader|Writer|\\w*Exception).*",
            "(junit\\.framework|org\\.opentest4j|org\\.hamcrest|org\\.junit(\\.function)?)\\.[A-Z].*",
            "org\\.junit\\.(rules\\.(Expected|Timeout)|runner\\.RunWith|runners\\.(Parameterized|MethodSorters)).*",
            "org\\.junit\\.jupiter\\.(api(\\.function)?|params(\\.provider)?)\\.(?!CsvFile)[A-Z].*",
            "org\\.assertj\\.core\\.(api|data)\\.[^#]*#(?!.*(Of\\(java\\.(io|nio|net)|Field|xtract|Recursi|Method)).*"));

    private final Trees trees;
    private final ClassLoader libraries;
    private final LongConsumer found;

    Prying(Trees trees, ClassLoader libraries, LongConsumer found) {
        this.trees = trees;
        this.libraries = libraries;
        this.found = found;
    }

    @Override
    public Void visitImport(ImportTree tree, Void nothing) {
        return null;
    }

    @Override
    public Void scan(Tree tree, Void nothing) {
        if (tree != null && !(tree instanceof ImportTree) && isPrying(new TreePath(getCurrentPath(), tree))) {
            CompilationUnitTree file = getCurrentPath().getCompilationUnit();
            long position = trees.getSourcePositions().getStartPosition(file, tree);
            // The compiler adds trees of its own, which lie nowhere.
            if (position >= 0) {
                found.accept(position);
            }
        }
        return super.scan(tree, nothing);
    }

    private boolean isPrying(TreePath path) {
        Element used = trees.getElement(path);
        Element top = used;
        while (top != null && top.getEnclosingElement() != null
                && top.getEnclosingElement().getKind() != ElementKind.PACKAGE) {
            top = top.getEnclosingElement();
        }
        if (!(top instanceof TypeElement)) {
            return false;
        }
        String type = ((TypeElement) top).getQualifiedName().toString();
        boolean isLibrary = libraries.getResource(type.replace('.', '/') + ".class") != null;
        boolean isWhole = used == top || used.getSimpleName().contentEquals("class");
        return isLibrary && !FAIR.matcher(type + "#" + (isWhole ? "" : used)).matches();
    }
}
