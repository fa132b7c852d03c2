package testfest;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import testfest.calls.Calls;
import testfest.eliminate.Game;
import testfest.junit.Surroundings;
import testfest.junit.Tests;

/** Answers the harness's requests, as harness/language/protocol.rs has them. */
public final class Server {
    private final Plan plan = new Plan();
    private Traces traces = new Traces();
    private Calls calls;
    private Game game;
    private Surroundings surroundings;
    private Tests tests;

    private Server() throws IOException {}

    public static void main(String[] arguments) {
        // On JDK 8 the first thread's stack is small, whatever the JVM is told.
        Thread serving = new Thread(() -> {
            try {
                new Server().serve();
                // Threads that the submission started must not keep the JVM alive.
                Runtime.getRuntime().halt(0);
            } catch (IOException | RuntimeException | Error failed) {
                failed.printStackTrace();
                Runtime.getRuntime().halt(1);
            }
        }, "main");
        serving.start();
    }

    private void serve() throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        reportAnyExit(Thread.currentThread());
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            int space = line.indexOf(' ');
            Console.mark(line.substring(0, space));
            answer((List<?>) Json.read(line.substring(space + 1)));
            Console.record("end");
        }
    }

    private void answer(List<?> request) throws IOException {
        boolean isSpent = false;
        switch ((String) request.get(0)) {
            case "ready":
                return;
            case "calls":
                calls = calls == null ? new Calls(plan) : calls;
                isSpent = !calls.take((List<?>) request.get(1)) || traces.haveFilesChanged();
                break;
            case "load":
                surroundings = surroundings == null ? new Surroundings(plan) : surroundings;
                tests = new Tests(surroundings, request);
                traces = new Traces();
                break;
            case "test":
                isSpent = !test(Integer.parseInt((String) request.get(1))) || tests.areUntidy || traces.haveFilesChanged();
                break;
            case "play":
                game = game == null ? new Game(plan) : game;
                game.play((String) request.get(1));
                break;
            default:
                throw new IOException("there is no request " + request.get(0));
        }
        if (isSpent || !traces.wipe()) {
            Console.record("spent");
        }
    }

    /** While the program runs, the mark lies only on this stack, where no reflection reaches. */
    private boolean test(int index) throws IOException {
        String mark = Console.mark("");
        List<String> records = tests.run(index);
        records.forEach(record -> Console.send(mark + " " + record));
        Console.mark(mark);
        return !records.contains("exhausted");
    }

    /** Nothing can stop System.exit on today's JDKs, but the case can say who called it. */
    private void reportAnyExit(Thread serving) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (game != null) {
                game.reportExit(serving.getStackTrace());
            } else {
                Loader.ownFrames(serving.getStackTrace(), 1).forEach(at -> System.err.println("exit was called at " + at));
            }
        }));
    }
}
