package testfest;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** The harness's pipes, and the submission's streams, which cannot close them or read from them. */
public final class Console extends OutputStream {
    private static final long BYTES_ASIDE = 32 * 1024;
    private static final OutputStream OUTPUT = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERRORS = new FileOutputStream(FileDescriptor.err);

    /** Whether prints are dropped for now. */
    public static boolean isMuted;
    private static String mark = "";

    private final OutputStream pipe;
    private long bytesLeft;

    private Console(OutputStream pipe, long bytesLeft) {
        this.pipe = pipe;
        this.bytesLeft = bytesLeft;
    }

    /** Gives the next case new streams, since the last one may have closed or replaced them. */
    public static void renew() throws IOException {
        install(new Console(OUTPUT, Long.MAX_VALUE), new Console(ERRORS, Long.MAX_VALUE));
    }

    /** The same where prints are no part of an answer: the first of them go to standard error. */
    public static void renewAside() throws IOException {
        Console aside = new Console(ERRORS, BYTES_ASIDE);
        install(aside, aside);
    }

    private static void install(Console output, Console errors) throws IOException {
        System.setOut(new PrintStream(output, false, "UTF-8"));
        System.setErr(new PrintStream(errors, false, "UTF-8"));
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    /** Sets the mark, and gives the last one. */
    static String mark(String next) {
        String last = mark;
        mark = next;
        return last;
    }

    /** Sends one record of a reply. */
    public static void record(String record) {
        // The submission may have put a buffer of its own in the place of ours.
        if (System.out != null) {
            System.out.flush();
        }
        send(mark + " " + record);
    }

    /** Sends one line of what an examination finds: a tag, and a message of any number of lines. */
    public static void tell(String tag, String message) {
        send("testfest\t" + tag + "\t" + fields(message));
    }

    /** The lines of a message as fields of one line. */
    public static String fields(String message) {
        return message.replace("\r", "").replace("\t", "    ").replace('\n', '\t');
    }

    static void send(String line) {
        try {
            OUTPUT.write((line + "\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException harnessIsGone) {
            Runtime.getRuntime().halt(1);
        }
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
        if (bytesLeft > 0 && !isMuted) {
            pipe.write(bytes, start, (int) Math.min(length, bytesLeft));
            bytesLeft -= length;
            if (bytesLeft <= 0) {
                pipe.write("\n(later prints are left out)\n".getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
