package testfest.junit;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import testfest.Source;

/** Takes the tests to classes of the program's that lie in another package than they look in. */
final class Packages {
    /** The spaces and comments that begin a file, and its package if it has one. */
    private static final Pattern HEAD =
            Pattern.compile("(?s)\\A((?:\\s++|//[^\n]*+|/\\*.*?\\*/)*+)(?:package\\s+([\\w.]+)\\s*;)?");

    private final Set<String> program;
    /** For each name that the tests miss, as they spell it, the only class of the program's that it can mean. */
    private final Map<String, String> meant = new TreeMap<>();
    /** The package of the first file of tests. */
    private final String own;
    /** What the program's author can do, where moving the tests is not enough. */
    final Set<String> advice = new TreeSet<>();

    Packages(Set<String> program, Set<String> missing, Source first) {
        this.program = program;
        own = packageOf(first);
        for (String name : missing) {
            List<String> found = program.stream().filter(it -> simple(it).equals(simple(name))).collect(Collectors.toList());
            if (found.size() == 1) {
                meant.put(name, found.get(0));
            }
            if (!found.isEmpty()) {
                String wanted = missing.stream().filter(it -> it.endsWith("." + simple(name)) || it.endsWith(".*"))
                        .max(String::compareTo).map(Packages::qualifier).orElse(own);
                advice.add("the tests look for " + simple(name) + " in another package: "
                        + (wanted.isEmpty() ? "take the `package` line out of its file"
                                : "begin its file with `package " + wanted + ";`"));
            }
        }
    }

    boolean canHelp() {
        return !meant.isEmpty();
    }

    /** A file of the tests', as it would be written for this program. Line numbers are kept. */
    Source moved(Source source) {
        String from = packageOf(source);
        String to = from.equals(own) ? home() : from;
        StringBuilder line = new StringBuilder(to.isEmpty() ? "" : "package " + to + ";");
        if (!to.equals(from) && !from.isEmpty() && isInhabited(from)) {
            line.append("import " + from + ".*;");
        }
        String text = source.text;
        for (Map.Entry<String, String> it : meant.entrySet()) {
            String name = Pattern.quote(it.getKey());
            if (it.getKey().contains(".")) {
                text = text.replaceAll("\\bimport +" + name + " *;", "")
                        .replaceAll("(?<![\\w.\"])" + name + "\\b", Matcher.quoteReplacement(it.getValue()));
            }
            if (it.getValue().contains(".")) {
                line.append("import " + it.getValue() + ";");
            }
        }
        return source.with(HEAD.matcher(text).replaceFirst("$1" + Matcher.quoteReplacement(line.toString())));
    }

    /** Beside the program's classes, which need not be public. One with no package cannot be imported at all. */
    private String home() {
        String first = meant.values().stream().map(Packages::qualifier).min(String::compareTo).orElse(own);
        return isInhabited(own) && !first.isEmpty() ? own : first;
    }

    private boolean isInhabited(String name) {
        return program.stream().anyMatch(it -> qualifier(it).equals(name));
    }

    private static String packageOf(Source source) {
        Matcher head = HEAD.matcher(source.text);
        return head.find() && head.group(2) != null ? head.group(2) : "";
    }

    private static String simple(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private static String qualifier(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('.')));
    }
}
