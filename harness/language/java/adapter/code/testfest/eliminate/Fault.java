package testfest.eliminate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import testfest.Loader;

/** Why the classes give no answer: a cause on one line, and any lines of detail. */
final class Fault extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int MOST_FRAMES = 6;

    final String verdict;

    private Fault(String verdict, String cause, List<String> details) {
        super(details.isEmpty() ? cause : cause + "\n" + String.join("\n", details), null, false, false);
        this.verdict = verdict;
    }

    /** The classes break a promise that no step of an answer could show. */
    static Fault wrong(String cause, String... details) {
        return new Fault("wrong", cause, Arrays.asList(details));
    }

    /** The classes cannot be run at all. */
    static Fault unfit(String cause, List<String> details) {
        return new Fault("not-run", cause, details);
    }

    static Fault missing(Part part) {
        return unfit("no .java file declares the class " + part.className, Arrays.asList());
    }

    static Fault thrown(Member member, Throwable wrapped) {
        Throwable thrown = Loader.unwrapped(wrapped);
        List<String> details = new ArrayList<>(Arrays.asList(thrown.toString()));
        details.addAll(frames(thrown.getStackTrace()));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().equals("java.util.Scanner")) {
                details.add("Nobody is at the keyboard: System.in is empty while the classes are checked.");
                break;
            }
        }
        String verdict = thrown instanceof OutOfMemoryError ? "memory-limit" : "crash";
        return new Fault(verdict, member.label() + " threw " + thrown.getClass().getSimpleName(), details);
    }

    static Fault exited(Member member, StackTraceElement[] stack) {
        return new Fault("crash", member.label() + " called System.exit", frames(stack));
    }

    private static List<String> frames(StackTraceElement[] stack) {
        List<String> lines = new ArrayList<>();
        Loader.ownFrames(stack, MOST_FRAMES).forEach(frame -> lines.add("  at " + frame));
        return lines;
    }
}
