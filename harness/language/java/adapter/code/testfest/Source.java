package testfest;

import java.net.URI;
import javax.tools.SimpleJavaFileObject;

/** A file for the compiler, under the name that its author knows. */
final class Source extends SimpleJavaFileObject {
    final String text;
    private final String path;

    Source(String path, String text) {
        super(URI.create("string:///" + path.replaceAll("[^A-Za-z0-9/._-]", "_")), Kind.SOURCE);
        this.path = path;
        this.text = text;
    }

    Source with(String newText) {
        return new Source(path, newText);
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
