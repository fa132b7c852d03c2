package testfest;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** One loading of a submission's compiled classes, with static fields of its own. */
public final class Loader extends ClassLoader {
    /** Of all classes that were ever the submission's, which tells its frames in a stack trace. */
    private static final Set<String> NAMES = new HashSet<>();

    private final Map<String, byte[]> compiled;

    private Loader(Map<String, byte[]> compiled) {
        super(Loader.class.getClassLoader());
        this.compiled = compiled;
    }

    /** The classes that were compiled for a kind of input. */
    public static Loader of(String kind) throws IOException {
        Map<String, byte[]> compiled = new TreeMap<>();
        gather(Plan.classes(kind).toFile(), "", compiled);
        NAMES.addAll(compiled.keySet());
        return new Loader(compiled);
    }

    private static void gather(File folder, String prefix, Map<String, byte[]> compiled) throws IOException {
        for (File file : folder.listFiles()) {
            String name = prefix + file.getName();
            if (file.isDirectory()) {
                gather(file, name + ".", compiled);
            } else {
                compiled.put(name.substring(0, name.lastIndexOf('.')), Files.readAllBytes(file.toPath()));
            }
        }
    }

    /** The innermost calls in the submission's own code. */
    public static List<StackTraceElement> ownFrames(StackTraceElement[] stack, int most) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : stack) {
            if (NAMES.contains(frame.getClassName()) && frames.size() < most) {
                frames.add(frame);
            }
        }
        return frames;
    }

    /** What was really thrown, where the JVM has wrapped it. */
    public static Throwable unwrapped(Throwable thrown) {
        boolean isWrapped = thrown instanceof ExceptionInInitializerError && thrown.getCause() != null;
        return isWrapped ? unwrapped(thrown.getCause()) : thrown;
    }

    /** The same classes, as if they had never run. */
    public Loader afresh() {
        return new Loader(compiled);
    }

    /** Whether any class file has this text, as it has the name of all that it uses. */
    public boolean mentions(String text) {
        return compiled.values().stream().anyMatch(it -> new String(it, StandardCharsets.ISO_8859_1).contains(text));
    }

    /** Every class, in the order of their names. Loading one runs none of its code. */
    public List<Class<?>> all() {
        List<Class<?>> classes = new ArrayList<>();
        compiled.keySet().forEach(name -> classes.add(own(name)));
        return classes;
    }

    /** The submission's class of this full name, or null if it has none. */
    public synchronized Class<?> own(String name) {
        byte[] bytes = compiled.get(name);
        if (bytes == null) {
            return null;
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> own = own(name);
        return own != null ? own : super.loadClass(name, resolve);
    }
}
