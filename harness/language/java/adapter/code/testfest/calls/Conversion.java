package testfest.calls;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Parameter;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** One try at making values into whatever some parameters are. */
final class Conversion {
    /** In the order in which they are preferred, with the whole ones first. */
    private static final List<Class<?>> NUMBERS = Arrays.asList(
            Integer.class, Long.class, BigInteger.class, Short.class, Byte.class, Double.class, Float.class, BigDecimal.class);
    /** What is made for a parameter that names only an interface. */
    private static final List<Class<?>> CONTAINERS = Arrays.asList(
            ArrayList.class, LinkedHashSet.class, LinkedList.class, TreeSet.class, LinkedHashMap.class, TreeMap.class);
    private static final int LOOSE = 10;
    private static final Object UNFIT = new Object();

    /** How far the values are from the types. Of several overloads, the cheapest is called. */
    int cost;
    private final Map<Slot, Object> containers = new IdentityHashMap<>();
    private Object[] arguments;

    /** The arguments for a method or constructor, or null if it cannot take them. */
    static Conversion of(List<Slot> slots, Executable callee) throws ReflectiveOperationException {
        Parameter[] parameters = callee.getParameters();
        Conversion direct = new Conversion();
        if (direct.fits(slots, parameters)) {
            return direct;
        } else if (!callee.isVarArgs() || slots.size() < parameters.length - 1) {
            return null;
        }
        List<Slot> packed = new ArrayList<>(slots.subList(0, parameters.length - 1));
        packed.add(new Slot(new Slot.Written("list", slots.subList(packed.size(), slots.size()))));
        Conversion variable = new Conversion();
        variable.cost = LOOSE * LOOSE;
        return variable.fits(packed, parameters) ? variable : null;
    }

    /** One value as a type. */
    static Object settled(Slot slot, Type type) throws Obstacle, ReflectiveOperationException {
        Conversion conversion = new Conversion();
        Object value = conversion.convert(slot, type);
        if (value == UNFIT) {
            throw Obstacle.unfit("a field of the type " + raw(type).getSimpleName() + " cannot hold this value");
        }
        conversion.settle();
        return value;
    }

    static Number narrowest(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return number.intValue();
        }
        return number.bitLength() < Long.SIZE ? (Number) number.longValue() : number;
    }

    /** Gives the arguments, which from now on are what the case's variables hold. */
    Object[] settle() {
        containers.forEach((slot, container) -> slot.value = container);
        return arguments;
    }

    private boolean fits(List<Slot> slots, Parameter[] parameters) throws ReflectiveOperationException {
        arguments = new Object[parameters.length];
        for (int index = 0; index < parameters.length && slots.size() == parameters.length; index++) {
            arguments[index] = convert(slots.get(index), parameters[index].getParameterizedType());
        }
        return slots.size() == parameters.length && Arrays.stream(arguments).noneMatch(it -> it == UNFIT);
    }

    private Object convert(Slot slot, Type type) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        Class<?> boxed = raw.isPrimitive() ? MethodType.methodType(raw).wrap().returnType() : raw;
        // The same list may be given twice.
        Object value = containers.getOrDefault(slot, slot.value);
        if (value == null) {
            return raw.isPrimitive() ? UNFIT : null;
        } else if (boxed.isInstance(value) && !(value instanceof Slot.Written) && holdsWhatIsAsked(value, type)) {
            cost += raw.isPrimitive() ? 0 : boxed == value.getClass() ? 1 : boxed == Object.class ? 2 * LOOSE : LOOSE;
            return value;
        } else if (NUMBERS.contains(value.getClass())) {
            cost += 2 + NUMBERS.indexOf(boxed);
            return number((Number) value, boxed);
        } else if (value instanceof String || value instanceof Character) {
            cost += 2;
            return text(value.toString(), boxed);
        }
        Slot.Written written = Slot.Written.of(value);
        Object container = written == null ? UNFIT : container(written, type);
        containers.put(slot, container);
        return container;
    }

    /** A list of integers that one callee had is no list of doubles for the next. */
    private static boolean holdsWhatIsAsked(Object value, Type type) {
        Class<?> item = raw(argument(type, 0));
        boolean isChecked = value instanceof Collection && !Members.isOwn(value.getClass()) && NUMBERS.contains(item);
        return !isChecked || ((Collection<?>) value).stream().allMatch(it -> it == null || item.isInstance(it));
    }

    private static Object number(Number number, Class<?> type) {
        boolean isWhole = NUMBERS.indexOf(number.getClass()) < NUMBERS.indexOf(Double.class);
        try {
            if (type == Double.class) {
                return number.doubleValue();
            } else if (type == Float.class) {
                return number.floatValue();
            } else if (type == BigDecimal.class) {
                return new BigDecimal(number.toString());
            } else if (!isWhole || !NUMBERS.contains(type)) {
                return UNFIT;
            }
            BigInteger whole = new BigInteger(number.toString());
            return type == Integer.class ? (Object) whole.intValueExact()
                    : type == Long.class ? (Object) whole.longValueExact()
                    : type == Short.class ? (Object) whole.shortValueExact()
                    : type == Byte.class ? (Object) whole.byteValueExact()
                    : whole;
        } catch (ArithmeticException | NumberFormatException tooLarge) {
            return UNFIT;
        }
    }

    private static Object text(String text, Class<?> type) {
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        }
        return type == String.class ? text
                : type == Character.class && text.length() == 1 ? (Object) text.charAt(0)
                : type == char[].class ? text.toCharArray()
                : type == StringBuilder.class ? new StringBuilder(text)
                : UNFIT;
    }

    @SuppressWarnings("unchecked")
    private Object container(Slot.Written written, Type type) throws ReflectiveOperationException {
        boolean isDict = written.kind.equals("dict");
        Class<?> made = implementation(raw(type), isDict ? 4 : written.kind.equals("set") ? 1 : 0);
        if (made == null || Map.class.isAssignableFrom(made) != isDict) {
            return UNFIT;
        }
        List<Object> items = new ArrayList<>();
        for (Slot slot : written.items) {
            items.add(convert(slot, argument(type, isDict ? items.size() % 2 : 0)));
            if (items.get(items.size() - 1) == UNFIT) {
                return UNFIT;
            }
        }
        Object container = made.isArray()
                ? Array.newInstance(made.getComponentType(), items.size())
                : made.getConstructor().newInstance();
        for (int index = 0; index < items.size(); index++) {
            if (made.isArray()) {
                Array.set(container, index, items.get(index));
            } else if (isDict) {
                ((Map<Object, Object>) container).put(items.get(index), items.get(++index));
            } else {
                ((Collection<Object>) container).add(items.get(index));
            }
        }
        return container;
    }

    /** The class to make for a type, given the place of the one that the value is most like. */
    private Class<?> implementation(Class<?> type, int natural) {
        if (type.isAssignableFrom(CONTAINERS.get(natural))) {
            cost += type == Object.class ? 2 * LOOSE : 0;
            return CONTAINERS.get(natural);
        }
        cost += type.isArray() ? 1 : 2;
        for (Class<?> usual : CONTAINERS) {
            if (type.isAssignableFrom(usual)) {
                return usual;
            }
        }
        boolean isContainer = Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
        return type.isArray() || isContainer && !Members.isOwn(type) && Members.isMadeByJdk(type) ? type : null;
    }

    /** The type of an array's items, or one of those in angle brackets. */
    private static Type argument(Type type, int index) {
        if (type instanceof GenericArrayType) {
            return ((GenericArrayType) type).getGenericComponentType();
        } else if (type instanceof ParameterizedType) {
            Type[] arguments = ((ParameterizedType) type).getActualTypeArguments();
            return index < arguments.length ? bound(arguments[index]) : Object.class;
        }
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }

    private static Type bound(Type type) {
        if (type instanceof WildcardType) {
            return bound(((WildcardType) type).getUpperBounds()[0]);
        }
        return type instanceof TypeVariable ? bound(((TypeVariable<?>) type).getBounds()[0]) : type;
    }

    private static Class<?> raw(Type type) {
        Type bound = bound(type);
        if (bound instanceof GenericArrayType) {
            return Array.newInstance(raw(argument(bound, 0)), 0).getClass();
        }
        return (Class<?>) (bound instanceof ParameterizedType ? ((ParameterizedType) bound).getRawType() : bound);
    }
}
