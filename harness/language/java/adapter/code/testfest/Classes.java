package testfest;

import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;

/** One loading of a submission's compiled classes, with static fields of its own. */
final class Classes extends ClassLoader {
    /** Marks the submission's frames in a stack trace. */
    static final String LOADER = "submission";
    static final Object[] NO_ARGUMENTS = {};

    /** The outermost member that is running, if any. */
    static Member running;

    private final Plan plan;
    private final Map<String, byte[]> compiled;
    private final Executable[] members = new Executable[Member.values().length];

    private Classes(Plan plan, Map<String, byte[]> compiled) {
        super(LOADER, Classes.class.getClassLoader());
        this.plan = plan;
        this.compiled = compiled;
    }

    static Classes compiledFor(Part part, Plan plan) throws IOException {
        Map<String, byte[]> compiled = new HashMap<>();
        gather(Plan.classes(part).toFile(), "", compiled);
        return new Classes(plan, compiled);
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

    /** The same classes, as if they had never run. */
    Classes afresh() {
        return new Classes(plan, compiled);
    }

    /** Whether one case could leave something in a static field for the next to find. */
    boolean haveStaticState() {
        for (String name : compiled.keySet()) {
            Class<?> type = load(name);
            for (Field field : type.getDeclaredFields()) {
                boolean isShared = Modifier.isStatic(field.getModifiers()) || type.isEnum();
                if (isShared && !field.isSynthetic() && !isConstant(field)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isConstant(Field field) {
        Class<?> type = field.getType();
        boolean hasNoMemory = type.isPrimitive() || type.isEnum() || type == String.class || type == Random.class;
        return hasNoMemory && Modifier.isFinal(field.getModifiers());
    }

    Class<?> type(Part part) {
        String name = plan.className(part);
        if (!compiled.containsKey(name)) {
            throw Fault.missing(part);
        }
        return load(name);
    }

    /** The class of this name, in whatever package or other class, or null if there is none. */
    Class<?> named(String simpleName) {
        for (String name : new TreeSet<>(compiled.keySet())) {
            if (load(name).getSimpleName().equals(simpleName)) {
                return load(name);
            }
        }
        return null;
    }

    private Class<?> load(String name) {
        try {
            return loadClass(name);
        } catch (ClassNotFoundException missing) {
            throw new IllegalStateException(name + " was compiled, but is gone", missing);
        }
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = compiled.get(name);
        if (bytes == null) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** Calls a member that the examiner has found. Whatever it throws becomes a fault. */
    Object call(Member member, Object target, Object... arguments) {
        try {
            return attempt(member, target, arguments);
        } catch (InvocationTargetException failed) {
            throw Fault.thrown(member, failed.getCause());
        }
    }

    Object call(Member member, Object target) {
        return call(member, target, NO_ARGUMENTS);
    }

    /** Like {@link #call}, for a result that must be there. */
    Object ask(Member member, Object target, Object... arguments) {
        Object result = call(member, target, arguments);
        if (result == null) {
            throw Fault.wrong(member.label() + " returned null");
        }
        return result;
    }

    Object ask(Member member, Object target) {
        return ask(member, target, NO_ARGUMENTS);
    }

    /** Like {@link #call}, for a caller that expects some exceptions. */
    Object attempt(Member member, Object target, Object[] arguments) throws InvocationTargetException {
        Member outer = running;
        running = outer == null ? member : outer;
        try {
            Executable found = find(member);
            return found instanceof Method
                    ? ((Method) found).invoke(target, arguments)
                    : ((Constructor<?>) found).newInstance(arguments);
        } catch (InstantiationException | IllegalAccessException | LinkageError failed) {
            throw new InvocationTargetException(failed);
        } finally {
            running = outer;
        }
    }

    private Executable find(Member member) {
        Executable found = members[member.ordinal()];
        if (found == null) {
            found = member.in(type(member.part));
            found.setAccessible(true);
            members[member.ordinal()] = found;
        }
        return found;
    }
}
