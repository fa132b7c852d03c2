package testfest.eliminate;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Random;
import testfest.Loader;
import testfest.Plan;

/** One loading of the game's classes, and the way to call their members. */
final class Classes {
    static final Object[] NO_ARGUMENTS = {};

    /** The outermost member that is running, if any. */
    static Member running;

    private final Plan plan;
    private final Loader loader;
    private final Executable[] members = new Executable[Member.values().length];

    private Classes(Plan plan, Loader loader) {
        this.plan = plan;
        this.loader = loader;
    }

    static Classes compiledFor(Part part, Plan plan) throws IOException {
        return new Classes(plan, Loader.of(part.kind));
    }

    /** The same classes, as if they had never run. */
    Classes afresh() {
        return new Classes(plan, loader.afresh());
    }

    /** Whether one case could leave something in a static field for the next to find. */
    boolean haveStaticState() {
        for (Class<?> type : loader.all()) {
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
        Class<?> type = loader.own(String.join("", plan.values("class " + part.className)));
        if (type == null) {
            throw Fault.missing(part);
        }
        return type;
    }

    /** The class of this name, in whatever package or other class, or null if there is none. */
    Class<?> named(String simpleName) {
        return loader.all().stream().filter(type -> type.getSimpleName().equals(simpleName)).findFirst().orElse(null);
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
