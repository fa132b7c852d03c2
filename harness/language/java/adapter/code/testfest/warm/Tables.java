package testfest.warm;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.Spliterator;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * Hash tables that have a case run cold if their order would tell.
 *
 * <p>An enum, or an object with no hashCode of its own, gets the same hash code in every new JVM, but
 * another in a warm one. So a program that goes through a table of them could pass warm and fail cold.
 */
public final class Tables {
    private static final int WALKED = 1;
    private static final int BY_IDENTITY = 2;
    private static final int DEEPEST = 4;

    private Tables() {}

    static String standInFor(String name) {
        switch (name) {
            case "java/util/HashMap":
                return "testfest/warm/Tables$WatchedMap";
            case "java/util/HashSet":
                return "testfest/warm/Tables$WatchedSet";
            default:
                return null;
        }
    }

    private static int walked(int seen) {
        return checked(seen | WALKED);
    }

    private static int keyed(int seen, Object key) {
        return (seen & BY_IDENTITY) != 0 || isValue(key, 0) ? seen : checked(seen | BY_IDENTITY);
    }

    private static int checked(int seen) {
        if (seen == (WALKED | BY_IDENTITY)) {
            throw Mains.cold();
        }
        return seen;
    }

    /** Whether its hash code is sure to be the same in every JVM. */
    private static boolean isValue(Object key, int depth) {
        if (key == null || key instanceof String || key instanceof Character || key instanceof Boolean) {
            return true;
        } else if (depth == DEEPEST) {
            return false;
        }
        try {
            Class<?> hasher = key.getClass().getMethod("hashCode").getDeclaringClass();
            if (key.getClass().getClassLoader() != null) {
                return hasher.getClassLoader() != null && holdsValues(key, depth + 1);
            } else if (hasher != Object.class && key instanceof Collection) {
                return ((Collection<?>) key).stream().allMatch(item -> isValue(item, depth + 1));
            }
            return hasher != Object.class && key instanceof Number;
        } catch (ReflectiveOperationException | RuntimeException unknown) {
            return false;
        }
    }

    private static boolean holdsValues(Object key, int depth) throws IllegalAccessException {
        for (Class<?> type = key.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                    field.setAccessible(true);
                    if (!isValue(field.get(key), depth)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }

    /** Stands in for a HashMap. */
    public static final class WatchedMap<K, V> extends HashMap<K, V> {
        private static final long serialVersionUID = 1;
        private int seen;

        public WatchedMap() {}

        public WatchedMap(int capacity) {
            super(capacity);
        }

        public WatchedMap(int capacity, float load) {
            super(capacity, load);
        }

        public WatchedMap(Map<? extends K, ? extends V> other) {
            super(other);
            other.keySet().forEach(this::noted);
        }

        private K noted(K key) {
            seen = keyed(seen, key);
            return key;
        }

        @Override
        public V put(K key, V value) {
            return super.put(noted(key), value);
        }

        @Override
        public V putIfAbsent(K key, V value) {
            return super.putIfAbsent(noted(key), value);
        }

        @Override
        public void putAll(Map<? extends K, ? extends V> other) {
            other.keySet().forEach(this::noted);
            super.putAll(other);
        }

        @Override
        public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> how) {
            return super.merge(noted(key), value, how);
        }

        @Override
        public V compute(K key, BiFunction<? super K, ? super V, ? extends V> how) {
            return super.compute(noted(key), how);
        }

        @Override
        public V computeIfAbsent(K key, Function<? super K, ? extends V> how) {
            return super.computeIfAbsent(noted(key), how);
        }

        @Override
        public Set<K> keySet() {
            seen = walked(seen);
            return super.keySet();
        }

        @Override
        public Collection<V> values() {
            seen = walked(seen);
            return super.values();
        }

        @Override
        public Set<Map.Entry<K, V>> entrySet() {
            seen = walked(seen);
            return super.entrySet();
        }

        @Override
        public void forEach(BiConsumer<? super K, ? super V> action) {
            seen = walked(seen);
            super.forEach(action);
        }

        @Override
        public void replaceAll(BiFunction<? super K, ? super V, ? extends V> how) {
            seen = walked(seen);
            super.replaceAll(how);
        }
    }

    /** Stands in for a HashSet. */
    public static final class WatchedSet<E> extends HashSet<E> {
        private static final long serialVersionUID = 1;
        private int seen;

        public WatchedSet() {}

        public WatchedSet(int capacity) {
            super(capacity);
        }

        public WatchedSet(int capacity, float load) {
            super(capacity, load);
        }

        public WatchedSet(Collection<? extends E> other) {
            super(other);
        }

        @Override
        public boolean add(E item) {
            seen = keyed(seen, item);
            return super.add(item);
        }

        @Override
        public Iterator<E> iterator() {
            seen = walked(seen);
            return super.iterator();
        }

        @Override
        public Spliterator<E> spliterator() {
            seen = walked(seen);
            return super.spliterator();
        }

        @Override
        public Object[] toArray() {
            seen = walked(seen);
            return super.toArray();
        }

        @Override
        public <T> T[] toArray(T[] room) {
            seen = walked(seen);
            return super.toArray(room);
        }
    }
}
