package testfest;

import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Keeps the submission away from the harness's pipes. What it prints goes to standard error. */
final class Console extends OutputStream {
    private static final int BYTES_A_CASE = 32 * 1024;
    private static final OutputStream REPLIES = new FileOutputStream(FileDescriptor.out);
    private static final OutputStream ERRORS = new FileOutputStream(FileDescriptor.err);

    private int bytesLeft = BYTES_A_CASE;

    private Console() {}

    /** Gives the next case new streams, since the last one may have closed or replaced them. */
    static void renew() {
        PrintStream prints = new PrintStream(new Console(), false, StandardCharsets.UTF_8);
        System.setOut(prints);
        System.setErr(prints);
        System.setIn(new ByteArrayInputStream(new byte[0]));
    }

    /** Sends the harness one line. */
    static void reply(String line) {
        try {
            REPLIES.write((line + "\n").getBytes(StandardCharsets.UTF_8));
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
        // The many rolls behind one scripted roll would only mislead.
        if (bytesLeft > 0 && Script.takesOver()) {
            ERRORS.write(bytes, start, Math.min(length, bytesLeft));
            bytesLeft -= length;
            if (bytesLeft <= 0) {
                ERRORS.write("\n(later prints are left out)\n".getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
