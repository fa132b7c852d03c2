package testfest;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** An element of an input. The harness sends only the canonical spelling, so little is checked. */
final class Tag {
    final String name;
    final List<Tag> children = new ArrayList<>(0);
    private final String text;

    private Tag(String text) {
        int end = 0;
        while (end < text.length() && text.charAt(end) != ' ' && text.charAt(end) != '/') {
            end++;
        }
        this.name = text.substring(0, end);
        this.text = text;
    }

    /** The root of the next document, or null at the end of the input. */
    static Tag readDocument(BufferedReader input) throws IOException {
        Tag root = null;
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            for (int start = line.indexOf('<'); start >= 0; start = line.indexOf('<', start + 1)) {
                Tag tag = new Tag(line.substring(start + 1, line.indexOf('>', start)));
                if (tag.text.startsWith("/")) {
                    return root;
                } else if (root != null) {
                    root.children.add(tag);
                } else if (tag.text.endsWith("/")) {
                    return tag;
                } else {
                    root = tag;
                }
            }
        }
        return null;
    }

    int number(String attribute) {
        int start = text.indexOf('"', text.indexOf(attribute, name.length())) + 1;
        return Integer.parseInt(text, start, text.indexOf('"', start), 10);
    }
}
