package testfest.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import testfest.Json;

/** Runs a whole program for each input, as harness/language/protocol/warm.rs has it. */
public final class Mains {
    private static final int MOST_PRINTED = 256 << 10;
    private static final int COLD = -1;

    /** The status of the case, once that is settled. What it does from then on counts for nothing. */
    private static Integer status;
    private static Printed output;
    private static Printed errors;

    private Mains() {}

    /** Its arguments are the program's class path and its main class. */
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.ISO_8859_1));
        OutputStream replies = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
        OutputStream aside = new FileOutputStream(FileDescriptor.err);
        ClassPath path = new ClassPath(arguments[0]);
        // One that is refused ends this JVM before it is ready.
        path.admitted(arguments[1]);
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            String mark = line.substring(0, line.indexOf(' '));
            List<?> request = (List<?>) Json.read(line.substring(mark.length() + 1));
            String records = "";
            if (request.get(0).equals("main")) {
                boolean isSound = run(path, arguments[1], request);
                if (status != COLD) {
                    errors.kept.writeTo(aside);
                    output.kept.writeTo(replies);
                    records = mark + " ran " + (status & 255) + "\n";
                }
                records += isSound ? "" : mark + " spent\n";
            }
            replies.write((records + mark + " end\n").getBytes(StandardCharsets.ISO_8859_1));
            replies.flush();
        }
    }

    /** Whether the JVM is still sound, which it may not be once it has run out of stack or heap. */
    private static boolean run(ClassPath path, String name, List<?> request) throws IOException {
        status = null;
        output = new Printed();
        errors = new Printed();
        System.setOut(output.stream("stdout.encoding"));
        System.setErr(errors.stream("stderr.encoding"));
        byte[] input = ((String) request.get(1)).getBytes(StandardCharsets.ISO_8859_1);
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(input)));
        Object arguments = request.subList(2, request.size()).toArray(new String[0]);
        try {
            Method main = Class.forName(name, false, path.newLoader()).getMethod("main", String[].class);
            if (Modifier.isStatic(main.getModifiers()) && main.getReturnType() == void.class) {
                main.setAccessible(true);
                main.invoke(null, arguments);
                settle(0);
            }
            return true;
        } catch (InvocationTargetException thrown) {
            return !(thrown.getCause() instanceof VirtualMachineError);
        } catch (ReflectiveOperationException | Error failed) {
            return !(failed instanceof VirtualMachineError);
        } finally {
            settle(COLD);
        }
    }

    /** Stands in for System.exit. */
    public static void exit(int code) {
        settle(code & 255);
        throw new Ended();
    }

    /** Gives up on the case, which is then run cold. */
    static Error cold() {
        settle(COLD);
        return new Ended();
    }

    private static void settle(int code) {
        if (status == null) {
            // What is still in the buffer at the end is lost or not, by its size and the JDK.
            status = output.isFlushed() ? code : COLD;
        }
    }

    /** Unwinds a case that is settled. */
    private static final class Ended extends Error {
        private static final long serialVersionUID = 1;

        Ended() {
            super(null, null, false, false);
        }
    }

    /** What a case prints on one stream. */
    private static final class Printed extends OutputStream {
        final ByteArrayOutputStream kept = new ByteArrayOutputStream();
        private int flushed;

        PrintStream stream(String property) throws IOException {
            return new PrintStream(this, true, System.getProperty(property, Charset.defaultCharset().name()));
        }

        boolean isFlushed() {
            return flushed == kept.size();
        }

        @Override
        public void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int start, int length) {
            if (status != null || length > MOST_PRINTED - kept.size()) {
                throw cold();
            }
            kept.write(bytes, start, length);
        }

        @Override
        public void flush() {
            flushed = kept.size();
        }

        @Override
        public void close() {
            flush();
        }
    }
}
