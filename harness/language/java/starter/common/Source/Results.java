/** The answer being written: {@code results.add("step").with("top", 3)}. */
final class Results {
    private final StringBuilder elements = new StringBuilder();

    Results add(String name) {
        elements.append('<').append(name).append("/>");
        return this;
    }

    /** Gives the element added last an attribute. A collection is spelled as a list. */
    Results with(String attribute, Object value) {
        elements.setLength(elements.length() - "/>".length());
        elements.append(' ').append(attribute).append("=\"");
        if (value instanceof Iterable<?>) {
            String separator = "";
            for (Object item : (Iterable<?>) value) {
                elements.append(separator).append(item);
                separator = " ";
            }
        } else {
            escape(String.valueOf(value));
        }
        elements.append("\"/>");
        return this;
    }

    private void escape(String text) {
        for (char c : text.toCharArray()) {
            if ("&<\"\t\n\r".indexOf(c) >= 0) {
                elements.append("&#").append((int) c).append(';');
            } else {
                elements.append(c);
            }
        }
    }

    @Override
    public String toString() {
        return "<results>" + elements + "</results>";
    }
}
