package testfest.junit;

import testfest.Json;
import testfest.Source;

/** Why a part of a test's code cannot be run. */
final class Flaw {
    final Source source;
    final long position;
    /** As the protocol has it: `unfit`, `prying` or `foreign`. */
    final String kind;
    String message;

    Flaw(Source source, long position, String kind, String message) {
        this.source = source;
        this.position = Math.max(0, Math.min(position, source.text.length()));
        this.kind = kind;
        this.message = message;
    }

    String record() {
        int line = source.text.substring(0, (int) position).split("\n", -1).length;
        return raised("", kind, message, frame(source, line, source.fileName().split("\\.")[0]));
    }

    static String raised(String type, String kind, String message, String frames) {
        return "raised {\"classes\":[" + Json.quoted(type) + ",\"" + kind + "\"],\"message\":"
                + Json.quoted(message.substring(0, Math.min(message.length(), 4000))) + ",\"frames\":[" + frames + "]}";
    }

    static String frame(Source source, int line, String function) {
        String[] lines = source.text.split("\n");
        return "{\"file\":" + Json.quoted(source.getName()) + ",\"line\":" + line + ",\"function\":"
                + Json.quoted(function) + ",\"code\":"
                + Json.quoted(line > 0 && line <= lines.length ? lines[line - 1] : "") + "}";
    }
}
