package testfest;

import java.util.ArrayList;
import java.util.List;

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
        return new Fault("wrong", cause, List.of(details));
    }

    /** The classes cannot be run at all. */
    static Fault unfit(String cause, List<String> details) {
        return new Fault("not-run", cause, details);
    }

    static Fault missing(Part part) {
        return unfit("no .java file declares the class " + part.className, List.of());
    }

    static Fault thrown(Member member, Throwable thrown) {
        while (thrown instanceof ExceptionInInitializerError && thrown.getCause() != null) {
            thrown = thrown.getCause();
        }
        List<String> details = new ArrayList<>(List.of(thrown.toString()));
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

    /** The lines of the message as fields of one line. */
    String fields() {
        return getMessage().replace("\r", "").replace("\t", "    ").replace('\n', '\t');
    }

    /** The innermost calls in the submission's own code. */
    private static List<String> frames(StackTraceElement[] stack) {
        List<String> lines = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (Classes.LOADER.equals(frame.getClassLoaderName()) && lines.size() < MOST_FRAMES) {
                String place = frame.getFileName() + ":" + frame.getLineNumber();
                lines.add("  at " + frame.getClassName() + "." + frame.getMethodName() + "(" + place + ")");
            }
        }
        return lines;
    }
}
