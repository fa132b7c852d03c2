import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;

/**
 * Reads the XML that the game uses: elements and attributes, but no text. The JDK's parsers
 * take longer to load than a whole run does, and expect the input to end with the document.
 */
final class DocumentReader {
    private static final int END = -1;

    private final Reader source;
    private final char[] buffer = new char[8192];
    private int position;
    private int filled;

    DocumentReader(InputStream input) throws IOException {
        InputStream bytes = new BufferedInputStream(input);
        bytes.mark(1);
        boolean wide = bytes.read() >= 0xFE;
        bytes.reset();
        // All that matters is ASCII, which the encodings other than UTF-16 spell alike.
        source = new InputStreamReader(bytes, wide ? StandardCharsets.UTF_16 : StandardCharsets.ISO_8859_1);
    }

    /** The next root element, as soon as it is closed; null at the end of the input. */
    Element next() throws IOException {
        return findTag() ? element() : null;
    }

    /** Reads an element, from just after its opening bracket. */
    private Element element() throws IOException {
        Element element = new Element(name(), new HashMap<>(), new ArrayList<>());
        while (skipSpace() != '>' && peek() != '/') {
            element.attributes().put(name(), value());
        }
        if (until(">").equals("/")) {
            return element;
        }
        while (findTag() && peek() != '/') {
            element.children().add(element());
        }
        if (peek() == END || !until(">").strip().equals("/" + element.name())) {
            throw new BadInput("<" + element.name() + "> is never closed");
        }
        return element;
    }

    /** Moves past the bracket of the next tag, skipping comments and declarations. */
    private boolean findTag() throws IOException {
        while (peek() != END) {
            if (take() != '<') {
                continue;
            }
            if (peek() == '?') {
                until("?>");
            } else if (peek() == '!') {
                take();
                boolean comment = take() == '-' && take() == '-';
                until(comment ? "-->" : ">");
            } else {
                return true;
            }
        }
        return false;
    }

    private String name() throws IOException {
        StringBuilder name = new StringBuilder();
        while (peek() > ' ' && "<>/=".indexOf(peek()) < 0) {
            name.append(take());
        }
        if (name.length() == 0) {
            throw new BadInput("expected a name, found '" + take() + "'");
        }
        return name.toString();
    }

    /** Reads an equals sign and a quoted value, and resolves its character references. */
    private String value() throws IOException {
        if (!until("=").isBlank() || (skipSpace() != '"' && peek() != '\'')) {
            throw new BadInput("an attribute has no quoted value");
        }
        String value = until(String.valueOf(take()));
        for (int at = value.indexOf("&#"); at >= 0; at = value.indexOf("&#", at + 1)) {
            int end = value.indexOf(';', at);
            boolean hex = value.startsWith("&#x", at);
            int code = Integer.parseInt(value, at + (hex ? 3 : 2), end, hex ? 16 : 10);
            value = value.substring(0, at) + Character.toString(code) + value.substring(end + 1);
        }
        return value;
    }

    /** Moves past a delimiter, and returns what came before it. */
    private String until(String delimiter) throws IOException {
        StringBuilder text = new StringBuilder();
        while (text.indexOf(delimiter, text.length() - delimiter.length()) < 0) {
            text.append(take());
        }
        return text.substring(0, text.length() - delimiter.length());
    }

    private int skipSpace() throws IOException {
        while (Character.isWhitespace(peek())) {
            take();
        }
        return peek();
    }

    private char take() throws IOException {
        if (peek() == END) {
            throw new BadInput("the input ends inside a tag");
        }
        return buffer[position++];
    }

    private int peek() throws IOException {
        if (position == filled) {
            position = 0;
            filled = source.read(buffer);
        }
        return filled == END ? END : buffer[position];
    }
}
