package testfest.calls;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Optional;
import java.util.Set;
import testfest.Json;

/** Writes a value as a .calls file would. */
final class Literal {
    private static final int DEEPEST = 100;

    private final StringBuilder text = new StringBuilder();
    /** The containers that are being written. */
    private final Set<Object> open = Collections.newSetFromMap(new IdentityHashMap<>());

    private Literal() {}

    static String of(Object value) {
        Literal literal = new Literal();
        literal.write(value);
        return literal.text.toString();
    }

    static String nameOf(Class<?> type) {
        boolean isNameless = type.isAnonymousClass() || type.isSynthetic();
        Class<?>[] interfaces = type.getInterfaces();
        return isNameless ? nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass()) : type.getSimpleName();
    }

    private void write(Object value) {
        if (value == null) {
            text.append("None");
        } else if (value instanceof Boolean) {
            text.append((Boolean) value ? "True" : "False");
        } else if (value instanceof Enum) {
            text.append(Json.quoted(((Enum<?>) value).name()));
        } else if (value instanceof Optional) {
            write(((Optional<?>) value).orElse(null));
        } else if (Members.isOwn(value.getClass())) {
            writeOther(value);
        } else if (value instanceof CharSequence || value instanceof Character) {
            text.append(Json.quoted(value.toString()));
        } else if (value instanceof BigDecimal) {
            text.append(((BigDecimal) value).toPlainString());
        } else if (value instanceof Number) {
            text.append(value.toString().replace("Infinity", "inf").replace("NaN", "nan").replace('E', 'e'));
        } else {
            writeOther(value);
        }
    }

    private void writeOther(Object value) {
        Slot.Written container = Slot.Written.of(value);
        if (container == null) {
            text.append('<').append(nameOf(value.getClass())).append('>');
        } else if (container.kind.equals("set") && container.items.isEmpty()) {
            text.append("set()");
        } else if (open.size() >= DEEPEST || !open.add(value)) {
            text.append("<...>");
        } else {
            // Java has no tuples.
            boolean isList = container.kind.equals("list") || container.kind.equals("tuple");
            text.append(isList ? '[' : '{');
            for (int index = 0; index < container.items.size(); index++) {
                text.append(index == 0 ? "" : container.kind.equals("dict") && index % 2 == 1 ? ": " : ", ");
                write(container.items.get(index).value);
            }
            text.append(isList ? ']' : '}');
            open.remove(value);
        }
    }
}
