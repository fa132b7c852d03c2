package testfest.eliminate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Where faulty dice keep their faces and what follows from them, learnt by watching them roll. */
final class Anatomy {
    private static final int SAMPLES = 200;
    private static final Set<Integer> FACES = new HashSet<>(Arrays.asList(1, 2, 3, 4, 5, 6));
    /** What dice commonly work out when they roll, and keep or return. */
    private static final List<Function<int[], Object>> DERIVED =
            Arrays.asList(faces -> faces[0] + faces[1], faces -> faces[0] == faces[1]);

    /** What belongs in each slot for some faces, by the slot's path. */
    private final Map<String, Function<int[], Object>> contents = new HashMap<>();

    Anatomy(RealDice dice) {
        List<int[]> rolls = new ArrayList<>();
        Map<String, List<Object>> histories = new HashMap<>();
        while (rolls.size() < SAMPLES) {
            dice.perform(Member.ROLL_DICE);
            rolls.add(new int[] {dice.face(0), dice.face(1)});
            for (Slot slot : Slot.within(dice)) {
                histories.computeIfAbsent(slot.path, path -> new ArrayList<>()).add(slot.value);
            }
        }
        findFace(dice, 0);
        if (!findFace(dice, 1)) {
            findUnreadFace(histories, rolls);
        }
        histories.forEach((path, history) -> {
            for (Function<int[], Object> derived : DERIVED) {
                Object[] due = rolls.stream().map(derived).toArray();
                if (new HashSet<>(history).size() > 1 && Arrays.equals(history.toArray(), due)) {
                    contents.putIfAbsent(path, derived);
                }
            }
        });
    }

    /** Both getters may return the first die, while helper methods read the second. */
    private void findUnreadFace(Map<String, List<Object>> histories, List<int[]> rolls) {
        histories.forEach((path, history) -> {
            boolean isDie = history.size() == SAMPLES && new HashSet<>(history).equals(FACES);
            if (isDie && contents.putIfAbsent(path, faces -> faces[1]) == null) {
                for (int sample = 0; sample < SAMPLES; sample++) {
                    rolls.get(sample)[1] = (Integer) history.get(sample);
                }
            }
        });
    }

    /** Nudges each slot in turn to see which one a getter follows. Tells whether there is one. */
    private boolean findFace(RealDice dice, int index) {
        for (Slot slot : Slot.within(dice)) {
            if (slot.value instanceof Integer && !contents.containsKey(slot.path)) {
                int held = (Integer) slot.value;
                int face = dice.face(index);
                slot.setter.accept(held + 1);
                boolean follows = dice.face(index) == face + 1;
                slot.setter.accept(held);
                if (follows && dice.face(index) == face) {
                    contents.put(slot.path, faces -> faces[index] + held - face);
                    return true;
                }
            }
        }
        return false;
    }

    /** Makes the dice show these faces, and gives what their last call should then have returned. */
    Object set(RealDice dice, Object returned, int[] faces) {
        int[] before = {dice.face(0), dice.face(1)};
        for (Slot slot : Slot.within(dice)) {
            if (contents.containsKey(slot.path)) {
                slot.setter.accept(contents.get(slot.path).apply(faces));
            }
        }
        if (returned instanceof int[] && Arrays.equals((int[]) returned, before)) {
            return faces.clone();
        }
        for (Function<int[], Object> derived : DERIVED) {
            if (derived.apply(before).equals(returned)) {
                return derived.apply(faces);
            }
        }
        return returned;
    }
}
