package testfest;

import java.util.ArrayList;
import java.util.List;

/** As much of JSON as the protocol needs. Only the harness writes what is read, so nothing is checked. */
public final class Json {
    private final String text;
    private int place;

    private Json(String text) {
        this.text = text;
    }

    /** A list, a string or a boolean. */
    public static Object read(String text) {
        return new Json(text).value();
    }

    /** A string in quotes, in which half a surrogate pair is replaced. */
    public static String quoted(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int index = 0; index < text.length(); index = text.offsetByCodePoints(index, 1)) {
            int letter = text.codePointAt(index);
            if (letter == '"' || letter == '\\') {
                quoted.append('\\').append((char) letter);
            } else if (letter < ' ') {
                quoted.append(letter < 16 ? "\\u000" : "\\u00").append(Integer.toHexString(letter));
            } else {
                quoted.appendCodePoint(Character.getType(letter) == Character.SURROGATE ? 0xfffd : letter);
            }
        }
        return quoted.append('"').toString();
    }

    private Object value() {
        char first = next();
        if (first == '"') {
            return string();
        } else if (first != '[') {
            place += first == 't' ? "rue".length() : "alse".length();
            return first == 't';
        }
        List<Object> items = new ArrayList<>();
        while (next() != ']') {
            place--;
            items.add(value());
        }
        return items;
    }

    private char next() {
        while (text.charAt(place) == ' ' || text.charAt(place) == ',') {
            place++;
        }
        return text.charAt(place++);
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char letter = text.charAt(place++); letter != '"'; letter = text.charAt(place++)) {
            if (letter != '\\') {
                string.append(letter);
            } else if (text.charAt(place++) == 'u') {
                string.append((char) Integer.parseInt(text.substring(place, place += 4), 16));
            } else {
                string.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(place - 1))));
            }
        }
        return string.toString();
    }
}
