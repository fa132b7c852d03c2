import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Answers each document on standard input with one line on standard output. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws IOException {
        // From here on System.out is standard error, where a print cannot spoil an answer.
        PrintStream answers = System.out;
        System.setOut(System.err);

        DocumentReader input = new DocumentReader(System.in);
        try {
            for (Element request = input.next(); request != null; request = input.next()) {
                Results results = new Results();
                Wire.answer(request, results);
                answers.write((results + "\n").getBytes(StandardCharsets.UTF_8));
                answers.flush();
            }
        } catch (BadInput error) {
            System.err.println("bad input: " + error.getMessage());
            System.exit(2);
        }
    }
}
