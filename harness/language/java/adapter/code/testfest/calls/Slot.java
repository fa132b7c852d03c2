package testfest.calls;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Holds a value. A container in it turns into what a callee was given, so that its changes show. */
final class Slot {
    Object value;

    Slot(Object value) {
        this.value = value;
    }

    /** A container that has no type of Java's yet. A dict's keys and values take turns. */
    static final class Written {
        final String kind;
        final List<Slot> items;

        Written(String kind, List<Slot> items) {
            this.kind = kind;
            this.items = items;
        }

        /** What a container holds, or null for anything else, such as a collection of the submission's own making. */
        static Written of(Object value) {
            if (value == null || value instanceof Written) {
                return (Written) value;
            }
            List<Slot> items = new ArrayList<>();
            if (value.getClass().isArray()) {
                for (int index = 0; index < Array.getLength(value); index++) {
                    items.add(new Slot(Array.get(value, index)));
                }
                return new Written("list", items);
            } else if (!Members.isMadeByJdk(value.getClass())) {
                return null;
            } else if (value instanceof Collection) {
                ((Collection<?>) value).forEach(item -> items.add(new Slot(item)));
                return new Written(value instanceof Set ? "set" : "list", items);
            } else if (value instanceof Map.Entry) {
                items.add(new Slot(((Map.Entry<?, ?>) value).getKey()));
                items.add(new Slot(((Map.Entry<?, ?>) value).getValue()));
                return new Written("tuple", items);
            } else if (value instanceof Map) {
                ((Map<?, ?>) value).entrySet().forEach(entry -> items.addAll(of(entry).items));
                return new Written("dict", items);
            }
            return null;
        }
    }
}
