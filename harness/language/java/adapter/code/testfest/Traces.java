package testfest;

import java.io.File;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.TreeMap;

/** What a case can leave behind outside its own classes, held against how things were at the start. */
final class Traces {
    private final Locale locale = Locale.getDefault();
    private final Properties properties = (Properties) System.getProperties().clone();
    private final int threads = threads();
    private final Map<File, String> files = files();

    /** Puts the JDK's settings back, and tells whether the case's threads have all ended. */
    boolean wipe() {
        System.setProperties((Properties) properties.clone());
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
        Thread.interrupted();
        return threads() <= threads;
    }

    boolean haveFilesChanged() {
        return !files().equals(files);
    }

    private static int threads() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) {
            group = group.getParent();
        }
        Thread[] all = new Thread[group.activeCount() + 8];
        int count = 0;
        for (int index = group.enumerate(all) - 1; index >= 0; index--) {
            // The first thread turns into this one when it ends.
            boolean isOurs = all[index].getName().equals("DestroyJavaVM") || all[index].getName().equals("main");
            count += isOurs ? 0 : 1;
        }
        return count;
    }

    private static Map<File, String> files() {
        Map<File, String> files = new TreeMap<>();
        add(new File("."), files);
        add(new File(System.getenv().getOrDefault("TMPDIR", "/tmp")), files);
        return files;
    }

    private static void add(File file, Map<File, String> files) {
        files.put(file, file.lastModified() + " " + file.length());
        boolean isEntered = file.isDirectory() && !Files.isSymbolicLink(file.toPath());
        File[] entries = isEntered && !file.getName().equals(Plan.WORKSHOP.toString()) ? file.listFiles() : null;
        for (File entry : entries == null ? new File[0] : entries) {
            add(entry, files);
        }
    }
}
