package testfest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the harness found in the submission: a key, a tab and a value on each line. */
final class Plan {
    private static final Path WORKSHOP = Path.of(".testfest");

    private final Map<String, String> values = new HashMap<>();

    Plan() throws IOException {
        for (String line : Files.readAllLines(WORKSHOP.resolve("plan"))) {
            int tab = line.indexOf('\t');
            values.put(line.substring(0, tab), line.substring(tab + 1));
        }
    }

    /** The full name of the class that plays a part. */
    String className(Part part) {
        return values.get("class " + part.className);
    }

    /** The numbers of the files to compile for a kind of input. None if its class is missing. */
    List<String> files(String kind) {
        String numbers = values.get("files " + kind);
        return numbers == null ? List.of() : List.of(numbers.split(" "));
    }

    Source source(String number) throws IOException {
        String text = Files.readString(WORKSHOP.resolve("sources").resolve(number));
        return new Source(values.get("name " + number), text);
    }

    /** Where the classes for a kind of input are compiled to. */
    static Path classes(Part part) {
        return WORKSHOP.resolve("classes").resolve(part.kind);
    }
}
