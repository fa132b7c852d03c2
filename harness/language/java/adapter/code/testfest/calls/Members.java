package testfest.calls;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import testfest.Loader;
import testfest.Source;

/** Finds and uses what a step names, in one loading of the classes. */
final class Members {
    private static final Map<String, Pattern> SPELLINGS = new HashMap<>();

    private final List<Class<?>> classes;
    private final List<Source> sources;
    /** The one object of each file that declares no class around its methods, as JDK 25 allows. */
    private final Map<Class<?>, Object> implicit = new HashMap<>();

    Members(Loader loader, List<Source> sources) {
        this.classes = loader.all();
        this.sources = sources;
        classes.removeIf(type -> type.isAnonymousClass() || type.isLocalClass() || type.isSynthetic());
    }

    static boolean isOwn(Class<?> type) {
        return type.getClassLoader() instanceof Loader;
    }

    /** Whether the JDK's code does the work of a class, as it does for a subclass of ArrayList. */
    static boolean isMadeByJdk(Class<?> type) {
        if (isOwn(type)) {
            return type.getSuperclass() != null && type.getSuperclass() != Object.class && isMadeByJdk(type.getSuperclass());
        }
        return !Modifier.isAbstract(type.getModifiers());
    }

    /** A pattern for a name as it is or in camel case: is_bst, isBst and isBST. */
    static String spellings(String name) {
        StringBuilder camel = new StringBuilder();
        for (String word : name.split("(?<=[^_])_(?=[^_])")) {
            String first = camel.length() == 0 ? word : word.substring(0, 1).toUpperCase(Locale.ROOT);
            camel.append(Pattern.quote(first)).append("(?i:").append(Pattern.quote(word.substring(first.length())));
            camel.append(')');
        }
        return "(" + Pattern.quote(name) + "|" + camel + ")";
    }

    static boolean isCalled(String own, String name) {
        return SPELLINGS.computeIfAbsent(name, key -> Pattern.compile(spellings(key))).matcher(own).matches();
    }

    static String nameOf(Member member) {
        return member instanceof Constructor ? member.getDeclaringClass().getSimpleName() : member.getName();
    }

    /** A class, or a static field of any. */
    Object global(String name) throws Obstacle, ReflectiveOperationException {
        List<Class<?>> named = only(classes, type -> type.getSimpleName().equals(name));
        if (named.size() > 1) {
            throw Obstacle.unfit(named.get(0).getName() + " and " + named.get(1).getName() + " could both be " + name);
        }
        return named.isEmpty() ? get(null, name) : named.get(0);
    }

    /** A static method of any class, or a constructor. */
    Object call(String name, List<Slot> arguments) throws Obstacle, ReflectiveOperationException {
        return call(null, name, arguments);
    }

    /** A method of an object or a class. With no owner, it is looked for in every class. */
    Object call(Object owner, String name, List<Slot> arguments) throws Obstacle, ReflectiveOperationException {
        List<Member> members = membersOf(owner);
        Executable best = null;
        Executable rival = null;
        Conversion cheapest = null;
        for (Member member : named(members, owner, name, Executable.class)) {
            Conversion conversion = Conversion.of(arguments, (Executable) member);
            if (conversion == null) {
                continue;
            }
            // A private one is more likely a helper.
            conversion.cost = 2 * conversion.cost + (Modifier.isPrivate(member.getModifiers()) ? 1 : 0);
            if (cheapest == null || conversion.cost < cheapest.cost) {
                cheapest = conversion;
                best = (Executable) member;
                rival = null;
            } else if (conversion.cost == cheapest.cost && member.getDeclaringClass() != best.getDeclaringClass()) {
                rival = (Executable) member;
            }
        }
        if (best == null) {
            throw Obstacle.missing(name, typeOf(owner), members);
        } else if (rival != null && owner == null) {
            throw twice(name, best, rival);
        }
        best.setAccessible(isOwn(best.getDeclaringClass()));
        return best instanceof Method
                ? ((Method) best).invoke(target(owner, best), cheapest.settle())
                : ((Constructor<?>) best).newInstance(cheapest.settle());
    }

    /** A field or a nested class, or else what a getter gives. */
    Object get(Object owner, String name) throws Obstacle, ReflectiveOperationException {
        Field field = field(owner, name);
        if (field != null) {
            return field.get(target(owner, field));
        } else if (owner != null && owner.getClass().isArray() && name.equals("length")) {
            return Array.getLength(owner);
        }
        for (Class<?> type : classes) {
            if (owner != null && type.getDeclaringClass() == owner && type.getSimpleName().equals(name)) {
                return type;
            }
        }
        return accessor(owner, name, Collections.emptyList(), "get_", "is_", "");
    }

    void put(Object owner, String name, Slot value) throws Obstacle, ReflectiveOperationException {
        Field field = field(owner, name);
        List<Member> setters = named(membersOf(owner), owner, "set_" + name, Method.class);
        if (field == null || Modifier.isPrivate(field.getModifiers()) && !setters.isEmpty()) {
            accessor(owner, name, Arrays.asList(value), "set_");
        } else {
            field.set(target(owner, field), Conversion.settled(value, field.getGenericType()));
        }
    }

    private Object accessor(Object owner, String name, List<Slot> arguments, String... prefixes)
            throws Obstacle, ReflectiveOperationException {
        List<Member> members = membersOf(owner);
        for (String prefix : prefixes) {
            if (owner != null && !named(members, owner, prefix + name, Method.class).isEmpty()) {
                return call(owner, prefix + name, arguments);
            }
        }
        throw Obstacle.missing(name, typeOf(owner), members);
    }

    private Field field(Object owner, String name) throws Obstacle {
        List<Member> fields = named(membersOf(owner), owner, name, Field.class);
        if (fields.isEmpty()) {
            return null;
        } else if (fields.size() > 1 && owner == null) {
            throw twice(name, fields.get(0), fields.get(1));
        }
        Field field = (Field) fields.get(0);
        field.setAccessible(isOwn(field.getDeclaringClass()));
        return field;
    }

    private static Obstacle twice(String name, Member one, Member other) {
        String owners = one.getDeclaringClass().getName() + " and " + other.getDeclaringClass().getName();
        return Obstacle.unfit(owners + " both define " + name + ", so it is not known which is meant");
    }

    /** Those of a kind that have the name, and that can be used with this owner. */
    private List<Member> named(List<Member> members, Object owner, String name, Class<?> kind) {
        boolean isObject = owner != null && !(owner instanceof Class);
        List<Member> named = only(members, member -> kind.isInstance(member) && isCalled(nameOf(member), name)
                && (isObject || member instanceof Constructor || isStatic(member) || isImplicit(member)));
        List<Member> exact = only(named, member -> nameOf(member).equals(name));
        return exact.isEmpty() ? named : exact;
    }

    private Object target(Object owner, Member member) throws ReflectiveOperationException {
        Class<?> type = member.getDeclaringClass();
        if (isStatic(member) || owner != null && !(owner instanceof Class)) {
            return owner;
        } else if (!implicit.containsKey(type)) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            implicit.put(type, constructor.newInstance());
        }
        return implicit.get(type);
    }

    private boolean isImplicit(Member member) {
        String declaration = "(class|enum|interface|record)\\s+" + Pattern.quote(member.getDeclaringClass().getSimpleName());
        return isOwn(member.getDeclaringClass()) && sources.stream().noneMatch(source -> source.has(declaration));
    }

    private static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    private static Class<?> typeOf(Object owner) {
        return owner == null || owner instanceof Class ? (Class<?>) owner : owner.getClass();
    }

    /** All that an object or a class has, or with no owner all that any class declares. */
    private List<Member> membersOf(Object owner) {
        List<Member> members = new ArrayList<>();
        for (Class<?> type : classes) {
            boolean isMadeHere = owner == null || type.getDeclaringClass() == owner;
            if (isMadeHere && !type.isEnum() && !Modifier.isAbstract(type.getModifiers())) {
                members.addAll(Arrays.asList(type.getDeclaredConstructors()));
            }
            if (owner == null) {
                addDeclared(type, members, new HashSet<>());
            }
        }
        List<Class<?>> lineage = new ArrayList<>();
        for (Class<?> type = typeOf(owner); type != null; type = type.getSuperclass()) {
            lineage.add(type);
        }
        Set<Object> seen = new HashSet<>();
        for (int index = 0; index < lineage.size(); index++) {
            addDeclared(lineage.get(index), members, seen);
            lineage.addAll(only(Arrays.asList(lineage.get(index).getInterfaces()), type -> !lineage.contains(type)));
        }
        return only(members, member -> !member.isSynthetic());
    }

    /** Leaves out what is overridden, and what the JDK keeps to itself. */
    private static void addDeclared(Class<?> type, List<Member> members, Set<Object> seen) {
        if (isOwn(type)) {
            members.addAll(Arrays.asList(type.getDeclaredFields()));
        } else if (!Modifier.isPublic(type.getModifiers())) {
            return;
        }
        Method[] methods = type.getDeclaredMethods();
        // The JVM gives them in any order, and a verdict must not depend on that.
        Arrays.sort(methods, (a, b) -> a.getName().equals(b.getName())
                ? a.toString().compareTo(b.toString()) : a.getName().compareTo(b.getName()));
        for (Method method : methods) {
            boolean isUsable = !method.isSynthetic() && (isOwn(type) || Modifier.isPublic(method.getModifiers()));
            if (isUsable && seen.add(Arrays.asList(method.getName(), Arrays.asList(method.getParameterTypes())))) {
                members.add(method);
            }
        }
    }

    private static <T> List<T> only(List<T> items, Predicate<T> isWanted) {
        List<T> wanted = new ArrayList<>(items);
        wanted.removeIf(isWanted.negate());
        return wanted;
    }
}
