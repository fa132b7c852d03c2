package testfest.eliminate;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** Declarations that the adapter can work with, although code written for the assignment cannot. */
final class Departures {
    private static final String SO_WHAT = ", so the assignment's own test would not compile";

    private Departures() {}

    /** A note on each one in an engine that has all its members. */
    static List<String> of(Classes classes) {
        Class<?> engine = classes.type(Part.ENGINE);
        Class<?> state = ((Method) Member.GET_GAME_STATE.in(engine)).getReturnType();
        List<String> notes = new ArrayList<>();
        if (state.getEnclosingClass() != engine) {
            notes.add("the enum GAME_STATE is not nested in " + Part.ENGINE.className + SO_WHAT);
        } else if (Modifier.isPrivate(state.getModifiers())) {
            notes.add("the enum GAME_STATE is private" + SO_WHAT);
        }
        List<String> lacking = new ArrayList<>(EnginePlay.STATES);
        for (Field constant : state.getDeclaredFields()) {
            lacking.remove(constant.getName());
        }
        if (!lacking.isEmpty()) {
            notes.add("the enum GAME_STATE lacks " + String.join(", ", lacking) + SO_WHAT);
        }
        Class<?> refusal = classes.named("InvalidSelectionException");
        if (refusal != null && !refusal.getName().equals(engine.getName().replaceAll("[^.]+$", "") + refusal.getSimpleName())) {
            notes.add("InvalidSelectionException is not a top-level class in the engine's package" + SO_WHAT);
        }
        if (refusal != null && RuntimeException.class.isAssignableFrom(refusal)) {
            notes.add("InvalidSelectionException is unchecked, where the assignment has it extend Exception");
        }
        return notes;
    }
}
