package testfest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What the build found in the submission: a key on each line, and then its values, after tabs. */
public final class Plan {
    static final Path WORKSHOP = Paths.get(".testfest");
    private static final Path FILE = WORKSHOP.resolve("plan");

    private final Map<String, List<String>> values = new HashMap<>();

    public Plan() throws IOException {
        for (String line : Files.readAllLines(FILE)) {
            List<String> fields = Arrays.asList(line.split("\t"));
            values.put(fields.get(0), fields.subList(1, fields.size()));
        }
    }

    /** Where the classes for a kind of input are compiled to. */
    static Path classes(String kind) {
        return WORKSHOP.resolve("classes").resolve(kind);
    }

    /** None if the plan lacks the key. */
    public List<String> values(String key) {
        return values.getOrDefault(key, new ArrayList<>());
    }

    /** Adds the lines of a message to the plan, for the server that reads it later. */
    public void add(String key, String message) throws IOException {
        values.put(key, Arrays.asList(message.split("\n")));
        Files.write(FILE, Arrays.asList(key + "\t" + Console.fields(message)), StandardOpenOption.APPEND);
    }

    /** The files for a kind of input. */
    public List<Source> sources(String kind) throws IOException {
        List<Source> sources = new ArrayList<>();
        for (String number : values("files " + kind)) {
            byte[] text = Files.readAllBytes(WORKSHOP.resolve("sources").resolve(number));
            sources.add(new Source(values("name " + number).get(0), new String(text, StandardCharsets.UTF_8)));
        }
        return sources;
    }
}
