import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An element of the input. */
final class Element {
    private final String name;
    private final Map<String, String> attributes;
    private final List<Element> children;

    Element(String name, Map<String, String> attributes, List<Element> children) {
        this.name = name;
        this.attributes = attributes;
        this.children = children;
    }

    String name() {
        return name;
    }

    Map<String, String> attributes() {
        return attributes;
    }

    List<Element> children() {
        return children;
    }

    /** An attribute's value, in upper case and without spaces around it. */
    String text(String attribute) {
        String value = attributes.get(attribute);
        if (value == null) {
            throw new BadInput("<" + name + "> has no attribute " + attribute);
        }
        return value.strip().toUpperCase(Locale.ROOT);
    }

    int number(String attribute) {
        try {
            return Integer.parseInt(text(attribute));
        } catch (NumberFormatException error) {
            throw invalid(attribute);
        }
    }

    Element child(String wanted) {
        for (Element child : children) {
            if (child.name.equals(wanted)) {
                return child;
            }
        }
        throw new BadInput("<" + name + "> has no <" + wanted + ">");
    }

    BadInput invalid(String attribute) {
        return new BadInput("<" + name + "> cannot have " + attribute + "='" + text(attribute) + "'");
    }

    BadInput unexpected() {
        return new BadInput("<" + name + "> does not belong here");
    }
}
