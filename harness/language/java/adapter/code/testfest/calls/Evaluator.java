package testfest.calls;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The steps and expressions of one case, with its variables. */
final class Evaluator {
    private final Members members;
    private final Map<Object, Slot> variables = new HashMap<>();

    Evaluator(Members members) {
        this.members = members;
    }

    Object take(List<?> step) throws Obstacle, ReflectiveOperationException {
        if (step.get(0).equals("show")) {
            return slot(step.get(1)).value;
        } else if (step.get(0).equals("let")) {
            Slot bound = new Slot(null);
            try {
                bound = slot(step.get(2));
            } finally {
                variables.put(step.get(1), bound);
            }
        } else {
            Slot value = slot(step.get(3));
            members.put(owner(step.get(1)), (String) step.get(2), value);
        }
        return null;
    }

    private Slot slot(Object expression) throws Obstacle, ReflectiveOperationException {
        List<?> parts = (List<?>) expression;
        return parts.get(0).equals("var") ? variables.get(parts.get(1)) : new Slot(value(parts));
    }

    private Object value(List<?> parts) throws Obstacle, ReflectiveOperationException {
        String kind = (String) parts.get(0);
        switch (kind) {
            case "none":
                return null;
            case "bool":
            case "str":
                return parts.get(1);
            case "int":
                return Conversion.narrowest(new BigInteger((String) parts.get(1)));
            case "float":
                return Double.valueOf((String) parts.get(1));
            case "list":
            case "tuple":
            case "set":
                return new Slot.Written(kind, slots(parts.get(1)));
            case "dict":
                List<Slot> pairs = new ArrayList<>();
                for (Object pair : (List<?>) parts.get(1)) {
                    pairs.addAll(slots(pair));
                }
                return new Slot.Written(kind, pairs);
            case "global":
                return members.global((String) parts.get(1));
            case "call":
                return members.call((String) parts.get(1), slots(parts.get(2)));
            case "method":
                return members.call(owner(parts.get(1)), (String) parts.get(2), slots(parts.get(3)));
            default:
                return members.get(owner(parts.get(1)), (String) parts.get(2));
        }
    }

    private Object owner(Object expression) throws Obstacle, ReflectiveOperationException {
        Object owner = Conversion.settled(slot(expression), Object.class);
        if (owner == null) {
            throw Obstacle.unfit("this step needs an object, and has null");
        }
        return owner;
    }

    private List<Slot> slots(Object expressions) throws Obstacle, ReflectiveOperationException {
        List<Slot> slots = new ArrayList<>();
        for (Object expression : (List<?>) expressions) {
            slots.add(slot(expression));
        }
        return slots;
    }
}
