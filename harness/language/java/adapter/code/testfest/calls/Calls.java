package testfest.calls;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import testfest.Console;
import testfest.Json;
import testfest.Loader;
import testfest.Plan;
import testfest.Source;

/** Takes the steps of one case after another, and says what came of each. */
public final class Calls {
    static final String KIND = "calls";
    private static final int MOST_FRAMES = 50;

    private final Plan plan;
    private final List<Source> sources;
    private final Loader compiled = Loader.of(KIND);
    /** Whether the classes can leave things behind that no later look would find. */
    private final boolean areUntidy = Stream.of("java/lang/Process", "java/io/FileDescriptor", "addShutdownHook")
            .anyMatch(compiled::mentions);

    public Calls(Plan plan) throws IOException {
        this.plan = plan;
        this.sources = plan.sources(KIND);
    }

    /** Why a file was left out. Empty if it was not. */
    static String trouble(Plan plan, Source source) {
        return String.join("\n", plan.values("broken " + source.getName()));
    }

    /** Answers one case, and tells whether this JVM is still fit for another. */
    public boolean take(List<?> steps) throws IOException {
        Loader loader = compiled.afresh();
        Thread.currentThread().setContextClassLoader(loader);
        Console.renew();
        Evaluator evaluator = new Evaluator(new Members(loader, sources));
        Console.record("loaded");
        for (Object step : steps) {
            try {
                Console.record("value " + Literal.of(evaluator.take((List<?>) step)));
            } catch (Obstacle obstacle) {
                Console.record(explained(obstacle));
                break;
            } catch (ReflectiveOperationException | RuntimeException | Error failed) {
                Throwable thrown = failed instanceof InvocationTargetException ? failed.getCause() : failed;
                if (Loader.unwrapped(thrown) instanceof OutOfMemoryError) {
                    // So that there is room to say so.
                    evaluator = null;
                    Console.record("exhausted");
                    return false;
                }
                Console.record("raised " + described(Loader.unwrapped(thrown)));
            }
        }
        return !areUntidy;
    }

    /** What seems to be missing may lie in a file that was left out. */
    private String explained(Obstacle obstacle) {
        for (Source source : sources) {
            String trouble = trouble(plan, source);
            if (obstacle.sought != null && !trouble.isEmpty() && source.has(Members.spellings(obstacle.sought))) {
                return Obstacle.unfit(trouble).getMessage();
            }
        }
        return obstacle.getMessage();
    }

    private String described(Throwable thrown) {
        StringJoiner classes = new StringJoiner(",", "[", "]");
        for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
            classes.add(Json.quoted(Literal.nameOf(type)));
        }
        StringJoiner frames = new StringJoiner(",", "[", "]");
        for (StackTraceElement frame : Loader.ownFrames(thrown.getStackTrace(), MOST_FRAMES)) {
            frames.add(described(frame));
        }
        String message = Json.quoted(thrown.getMessage() == null ? "" : thrown.getMessage());
        return "{\"classes\":" + classes + ",\"message\":" + message + ",\"frames\":" + frames + "}";
    }

    private String described(StackTraceElement frame) {
        String type = frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
        String file = String.valueOf(frame.getFileName());
        int line = Math.max(frame.getLineNumber(), 0);
        Source[] named = sources.stream()
                .filter(source -> source.fileName().equals(file) && trouble(plan, source).isEmpty())
                .toArray(Source[]::new);
        String[] lines = named.length == 1 ? named[0].text.split("\n") : new String[0];
        String code = line > 0 && line <= lines.length ? ",\"code\":" + Json.quoted(lines[line - 1].trim()) : "";
        String method = frame.getMethodName().startsWith("<") ? "" : "." + frame.getMethodName();
        return "{\"file\":" + Json.quoted(named.length == 1 ? named[0].getName() : file) + ",\"line\":" + line
                + ",\"function\":" + Json.quoted(type.replace('$', '.') + method) + code + "}";
    }
}
