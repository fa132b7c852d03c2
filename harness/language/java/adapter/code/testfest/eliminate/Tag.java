package testfest.eliminate;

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

    /** The root of a document, in which all other elements are its children. */
    static Tag root(String document) {
        Tag root = null;
        for (int start = document.indexOf('<'); start >= 0; start = document.indexOf('<', start + 1)) {
            Tag tag = new Tag(document.substring(start + 1, document.indexOf('>', start)));
            if (root == null) {
                root = tag;
            } else if (!tag.text.startsWith("/")) {
                root.children.add(tag);
            }
        }
        return root;
    }

    int number(String attribute) {
        int start = text.indexOf('"', text.indexOf(attribute, name.length())) + 1;
        return Integer.parseInt(text.substring(start, text.indexOf('"', start)));
    }
}
