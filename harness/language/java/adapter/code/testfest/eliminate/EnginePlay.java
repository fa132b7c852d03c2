package testfest.eliminate;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.List;

/** One new engine with scripted dice, whose methods must agree with each other. */
final class EnginePlay {
    private static final int NUMBERS = 12;
    static final List<String> STATES = Arrays.asList("NOT_READY", "READY", "ROLLED", "ROLLED2", "LOST");

    private final Classes classes;
    private final Object engine;

    EnginePlay(Classes classes) {
        this.classes = classes;
        Script.begin(classes);
        this.engine = classes.call(Member.NEW_ENGINE, null);
    }

    void play(Tag root, StringBuilder steps) {
        firstStep(!root.children.isEmpty() && root.children.get(0).name.equals("reset"), steps);
        boolean wasReset = false;
        boolean hasCompany = false;
        for (Tag action : root.children) {
            boolean isRefused = !accepts(action);
            boolean isReset = action.name.equals("reset");
            if (isReset) {
                hasCompany = wasReset;
            } else if (hasCompany) {
                // Whatever two engines share is now as a reset leaves it.
                classes.call(Member.RESET_GAME, classes.call(Member.NEW_ENGINE, null));
            }
            wasReset = isReset;
            step(isRefused, steps);
        }
    }

    /** A case that goes straight on to a reset leaves a fault here to those about a new engine. */
    private void firstStep(boolean isIncidental, StringBuilder steps) {
        try {
            step(false, steps);
        } catch (Fault fault) {
            if (!isIncidental) {
                throw fault;
            }
            steps.setLength(0);
            steps.append("<step state=\"NOT_READY\" eliminated=\"\"/>");
        }
    }

    void reset() {
        classes.call(Member.RESET_GAME, engine);
    }

    void roll(int first, int second) {
        Script.nextRoll(first, second);
        classes.call(Member.ROLL, engine);
    }

    String state() {
        String state = ((Enum<?>) classes.ask(Member.GET_GAME_STATE, engine)).name();
        if (!STATES.contains(state)) {
            throw Fault.wrong(
                    "getGameState() returned " + state + ", which is not a state of the game",
                    "The states are NOT_READY, READY, ROLLED, ROLLED2 and LOST.");
        }
        return state;
    }

    int[] faces() {
        int[] faces = (int[]) classes.ask(Member.GET_DIE_VALUES, engine);
        if (faces.length != 2) {
            throw Fault.wrong("getDieValues() must return two numbers", "It returned " + Arrays.toString(faces) + ".");
        }
        return faces;
    }

    private boolean accepts(Tag action) {
        if (action.name.equals("select")) {
            return select(action.number("value"));
        } else if (action.name.equals("roll")) {
            roll(action.number("die1"), action.number("die2"));
        } else {
            reset();
        }
        return true;
    }

    private boolean select(int value) {
        Object returned;
        try {
            returned = classes.attempt(Member.SELECT_ENTRY, engine, new Object[] {value});
        } catch (InvocationTargetException failed) {
            // The assignment does not say what a selection outside a turn throws.
            boolean isTooSoon = failed.getCause() instanceof IllegalStateException && !state().startsWith("ROLLED");
            if (isTooSoon || isRefusal(failed.getCause().getClass())) {
                return false;
            }
            throw Fault.thrown(Member.SELECT_ENTRY, failed.getCause());
        }
        Object state = classes.ask(Member.GET_GAME_STATE, engine);
        if (returned != state) {
            throw Fault.wrong(
                    "selectEntry must return what getGameState then returns",
                    "selectEntry(" + value + ") returned " + returned + ", but getGameState() returned " + state + ".");
        }
        return true;
    }

    /** By name, since the exception may be nested or in any package. */
    private static boolean isRefusal(Class<?> thrown) {
        return thrown != null
                && (thrown.getSimpleName().equals("InvalidSelectionException") || isRefusal(thrown.getSuperclass()));
    }

    private void step(boolean isRefused, StringBuilder steps) {
        String state = state();
        steps.append("<step state=\"").append(state);
        // The assignment promises neither before the first reset, so asking may throw.
        if (!state.equals("NOT_READY")) {
            steps.append("\" score=\"").append(SmallPlays.number(classes, Member.GET_SCORE, engine));
            int[] faces = faces();
            steps.append("\" dice=\"").append(SmallPlays.writable(Member.GET_DIE_VALUES, faces[0]));
            steps.append(' ').append(SmallPlays.writable(Member.GET_DIE_VALUES, faces[1]));
        }
        steps.append("\" eliminated=\"");
        Object[] entries = (Object[]) classes.call(Member.GET_ENTRIES, engine);
        if (state.equals("NOT_READY") && (entries == null || Arrays.asList(entries).contains(null))) {
            throw Fault.wrong(
                    "getEntries() lacks entries before the first reset",
                    "A new engine already has its twelve numbers, all open (eliminate.new): make them in the constructor.");
        } else if (entries == null) {
            throw notTheNumbers("It returned null.");
        }
        if (entries.length != NUMBERS) {
            throw notTheNumbers("It returned " + entries.length + " entries.");
        }
        for (int number = 1; number <= NUMBERS; number++) {
            if (isEliminated(number, entries[number - 1])) {
                steps.append(number).append(' ');
            }
        }
        steps.append(isRefused ? "\" refused=\"true\"/>" : "\"/>");
    }

    private boolean isEliminated(int number, Object entry) {
        if (entry == null) {
            throw notTheNumbers("Its element " + (number - 1) + " is null.");
        }
        int value = (Integer) classes.ask(Member.GET_VALUE, entry);
        if (value != number) {
            throw notTheNumbers("Its element " + (number - 1) + " has the value " + value + ".");
        }
        boolean byEngine = (Boolean) classes.ask(Member.IS_SELECTED, engine, number);
        boolean byEntry = (Boolean) classes.ask(Member.ENTRY_IS_SELECTED, entry);
        if (byEngine != byEntry) {
            throw Fault.wrong(
                    "isSelected must agree with getEntries",
                    "isSelected(" + number + ") is " + byEngine + ", but its entry says " + byEntry + ".");
        }
        return byEngine;
    }

    private static Fault notTheNumbers(String detail) {
        return Fault.wrong("getEntries() must return the entries 1 to 12, in order", detail);
    }
}
