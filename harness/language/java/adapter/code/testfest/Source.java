package testfest;

import java.io.File;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;

/** A file for the compiler, under the name that its author knows. */
public final class Source extends SimpleJavaFileObject {
    public final String text;
    private final String path;

    public Source(String path, String text) {
        super(new File("/" + path).toURI(), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    public Source with(String newText) {
        return new Source(path, newText);
    }

    /** Its name without its folder, as a stack trace has it. */
    public String fileName() {
        return new File(path).getName();
    }

    /** Whether a whole word of its text fits a pattern. */
    public boolean has(String pattern) {
        return Pattern.compile("\\b" + pattern + "\\b").matcher(text).find();
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** Course sites and browsers rename files, so any file may hold any public class. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && !simpleName.contains("-");
    }
}
