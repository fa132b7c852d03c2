package testfest.eliminate;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import testfest.Loader;

/** A place within some dice that holds an int or a boolean. */
final class Slot {
    private static final int DEEPEST = 3;
    /** A longer array or list is a history or a table. */
    private static final int LONGEST = 4;

    /** The way to it from the dice, which stays the same when they make new parts. */
    final String path;
    final Object value;
    final Consumer<Object> setter;

    private Slot(String path, Object value, Consumer<Object> setter) {
        this.path = path;
        this.value = value;
        this.setter = setter;
    }

    static List<Slot> within(RealDice dice) {
        List<Slot> slots = new ArrayList<>();
        addFields(slots, "", dice.type(), dice.target, DEEPEST);
        return slots;
    }

    private static void addFields(List<Slot> slots, String path, Class<?> type, Object owner, int depth) {
        for (; type.getClassLoader() instanceof Loader && !type.isEnum(); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (owner != null || Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    Consumer<Object> setter = value -> set(field, owner, value);
                    add(slots, path + "." + field.getName(), get(field, owner), setter, depth);
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private static void add(List<Slot> slots, String path, Object held, Consumer<Object> setter, int depth) {
        if (held instanceof Integer || held instanceof Boolean) {
            slots.add(new Slot(path, held, setter));
        } else if (held == null || depth == 0) {
            return;
        } else if (held.getClass().isArray() && Array.getLength(held) <= LONGEST) {
            for (int next = 0; next < Array.getLength(held); next++) {
                int index = next;
                add(slots, path + index, Array.get(held, index), value -> Array.set(held, index, value), depth - 1);
            }
        } else if (held instanceof ArrayList && ((List<?>) held).size() <= LONGEST) {
            List<Object> list = (List<Object>) held;
            for (int next = 0; next < list.size(); next++) {
                int index = next;
                add(slots, path + index, list.get(index), value -> list.set(index, value), depth - 1);
            }
        } else {
            addFields(slots, path, held.getClass(), held, depth - 1);
        }
    }

    private static Object get(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException hidden) {
            return null;
        }
    }

    private static void set(Field field, Object owner, Object value) {
        try {
            field.set(owner, value);
        } catch (IllegalAccessException constant) {
            // The script sees that the dice have not changed, and overrules them.
        }
    }
}
