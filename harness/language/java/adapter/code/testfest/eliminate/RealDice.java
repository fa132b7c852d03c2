package testfest.eliminate;

import java.lang.reflect.InvocationTargetException;

/** A submission's dice behind the stand-in. What they throw is left to the case about them. */
final class RealDice {
    /** Enough to notice a getter that rolls. */
    private static final int READINGS = 8;

    /** Null where their methods are static. */
    final Object target;
    private final Classes classes;

    RealDice(Classes classes, Object target) {
        this.classes = classes;
        this.target = target;
    }

    Class<?> type() {
        return classes.type(Part.DICE);
    }

    /** What the method returns, or null if it throws. */
    Object perform(Member member) {
        try {
            return classes.attempt(member, target, Classes.NO_ARGUMENTS);
        } catch (InvocationTargetException failed) {
            return null;
        }
    }

    /** A die's face, or -1 if it cannot be read. */
    int face(int index) {
        Object face = perform(index == 0 ? Member.GET_DIE1 : Member.GET_DIE2);
        return face == null ? -1 : (Integer) face;
    }

    boolean keepShowing(int[] faces) {
        for (int reading = 0; reading < 2 * READINGS; reading++) {
            if (face(reading % 2) != faces[reading % 2]) {
                return false;
            }
        }
        return true;
    }
}
