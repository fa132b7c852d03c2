package testfest.eliminate;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** A constructor or method that the assignment asks for. */
enum Member {
    NEW_DICE(Part.DICE, "", "DiceSelection", ""),
    ROLL_DICE(Part.DICE, "void", "roll", ""),
    GET_DIE1(Part.DICE, "int", "getDie1", ""),
    GET_DIE2(Part.DICE, "int", "getDie2", ""),
    RESET_DICE(Part.DICE, "void", "reset", ""),

    NEW_ENTRY(Part.ENTRY, "", "GameEntry", "int"),
    GET_VALUE(Part.ENTRY, "int", "getValue", ""),
    GET_VALUE_STRING(Part.ENTRY, "String", "getValueString", ""),
    ENTRY_IS_SELECTED(Part.ENTRY, "boolean", "isSelected", ""),
    SET_SELECTED(Part.ENTRY, "void", "setSelected", ""),
    CLEAR_SELECTED(Part.ENTRY, "void", "clearSelected", ""),
    SET_VALUE(Part.ENTRY, "void", "setValue", "int"),

    NEW_ENGINE(Part.ENGINE, "", "EliminationGameEngine", ""),
    RESET_GAME(Part.ENGINE, "void", "resetGame", ""),
    ROLL(Part.ENGINE, "void", "roll", ""),
    SELECT_ENTRY(Part.ENGINE, "GAME_STATE", "selectEntry", "int"),
    GET_GAME_STATE(Part.ENGINE, "GAME_STATE", "getGameState", ""),
    GET_SCORE(Part.ENGINE, "int", "getScore", ""),
    GET_DIE_VALUES(Part.ENGINE, "int[]", "getDieValues", ""),
    IS_SELECTED(Part.ENGINE, "boolean", "isSelected", "int"),
    GET_ENTRIES(Part.ENGINE, "GameEntry[]", "getEntries", "");

    final Part part;
    final String identifier;
    /** Empty for a constructor. The assignment leaves a void one open. */
    private final String result;
    private final String parameter;

    Member(Part part, String result, String identifier, String parameter) {
        this.part = part;
        this.result = result;
        this.identifier = identifier;
        this.parameter = parameter;
    }

    static List<Member> of(Part part) {
        List<Member> members = new ArrayList<>(Arrays.asList(values()));
        members.removeIf(member -> member.part != part);
        return members;
    }

    /** The member as the class has it, or null if it has none that callers could use as asked. */
    Executable in(Class<?> type) {
        for (Executable declared : declaredIn(type)) {
            if (isNamed(declared) && fits(declared)) {
                return declared;
            }
        }
        return null;
    }

    /** What was expected, and whatever the class has that was probably meant for it. */
    List<String> mismatch(Class<?> type) {
        String thrown = this == SELECT_ENTRY ? " throws InvalidSelectionException" : "";
        String signature = (result + " " + identifier).trim() + "(" + parameter + ")" + thrown;
        List<String> lines = new ArrayList<>(Arrays.asList("expected  public " + signature));
        for (Executable declared : declaredIn(type)) {
            if (name(declared).equalsIgnoreCase(identifier)) {
                lines.add("found     " + describe(declared));
            }
        }
        if (lines.size() == 1) {
            lines.add("found     nothing of that name");
        }
        return lines;
    }

    /** How a message names it. */
    String label() {
        return (result.isEmpty() ? "new " : part.className + ".") + identifier + "(" + parameter + ")";
    }

    private List<Executable> declaredIn(Class<?> type) {
        List<Executable> declared = new ArrayList<>();
        if (result.isEmpty()) {
            declared.addAll(Arrays.asList(type.getDeclaredConstructors()));
        }
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            declared.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        for (Method inherited : type.getMethods()) {
            if (!declared.contains(inherited)) {
                declared.add(inherited);
            }
        }
        // The compiler's bridges have no source in which to script the dice.
        declared.removeIf(Executable::isSynthetic);
        return declared;
    }

    private boolean isNamed(Executable declared) {
        return name(declared).equals(identifier) && result.isEmpty() != declared instanceof Method;
    }

    private boolean fits(Executable declared) {
        if (Modifier.isPrivate(declared.getModifiers()) || !unboxed(parameters(declared)).equals(parameter)) {
            return false;
        }
        if (result.isEmpty() || result.equals("void")) {
            return true;
        }
        Class<?> returned = ((Method) declared).getReturnType();
        return unboxed(returned.getSimpleName()).equals(result)
                && (returned.isEnum() || !result.equals("GAME_STATE"));
    }

    /** Java boxes and unboxes by itself, so no caller could tell the difference. */
    private static String unboxed(String type) {
        return type.equals("Integer") ? "int" : type.equals("Boolean") ? "boolean" : type;
    }

    private static String name(Executable declared) {
        return declared instanceof Method ? declared.getName() : declared.getDeclaringClass().getSimpleName();
    }

    private static String parameters(Executable declared) {
        StringJoiner types = new StringJoiner(", ");
        for (Class<?> type : declared.getParameterTypes()) {
            types.add(type.getSimpleName());
        }
        return types.toString();
    }

    private static String describe(Executable declared) {
        String modifiers = Modifier.toString(declared.getModifiers() & Modifier.methodModifiers());
        String returned = declared instanceof Method ? " " + ((Method) declared).getReturnType().getSimpleName() : "";
        return (modifiers + returned + " " + name(declared) + "(" + parameters(declared) + ")").trim();
    }
}
