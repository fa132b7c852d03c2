package testfest.eliminate;

import java.util.IdentityHashMap;
import java.util.Map;
import testfest.Console;

/**
 * Makes a submission's own dice show what the input says. {@link StandIn} has them call it.
 *
 * <p>The real roll() is repeated until it shows the scripted faces, which keeps every field and
 * helper method true however the class is written. For faces that faulty dice never show, their
 * fields are set, and if even that fails the getters are answered from here.
 */
public final class Script {
    /** Fair dice miss a pair this often less than once in a million million times. */
    private static final int MOST_TRIES = 1000;
    private static final boolean[][] IS_NEVER_ROLLED = new boolean[7][7];
    private static final int[] BLANK = {0, 0};
    /** The dice whose own getters are wrong, and what they should show. */
    private static final Map<Object, int[]> OVERRULED = new IdentityHashMap<>();

    private static Classes classes;
    private static Anatomy anatomy;
    private static int[] scripted;
    private static boolean wasAsked;
    /** Until the getters are seen to differ, doubles may be one die read twice. */
    private static boolean areTwoDice;
    /** Whether the dice are being called from here, and so are to run their own code. */
    private static boolean isSteering;

    private Script() {}

    static void begin(Classes loaded) {
        classes = loaded;
        OVERRULED.clear();
        // An engine that rolls before it is asked to still gets something that dice can show.
        nextRoll(1, 1);
    }

    static void nextRoll(int first, int second) {
        scripted = new int[] {first, second};
        wasAsked = false;
    }

    /** Whether the engine has rolled its dice since their faces were last scripted. */
    static boolean wasAsked() {
        return wasAsked;
    }

    /** Whether roll() and reset() are to leave their work to the script. */
    public static boolean takesOver() {
        return !isSteering;
    }

    /** Whether the getters of these dice, or of static ones if null, are to return {@link #face}. */
    public static boolean overrules(Object dice) {
        return !isSteering && !OVERRULED.isEmpty() && OVERRULED.containsKey(dice);
    }

    public static int face(Object dice, int index) {
        return OVERRULED.get(dice)[index];
    }

    public static <T> T roll(Object dice) {
        wasAsked = true;
        return steer(dice, Member.ROLL_DICE, scripted);
    }

    public static <T> T reset(Object dice) {
        return steer(dice, Member.RESET_DICE, BLANK);
    }

    /** Returns what the dice's own method returns, whose type only the caller knows. */
    @SuppressWarnings("unchecked")
    private static <T> T steer(Object target, Member action, int[] faces) {
        RealDice dice = new RealDice(classes, target);
        // The prints of the many rolls behind one scripted roll would only mislead.
        isSteering = Console.isMuted = true;
        try {
            OVERRULED.remove(target);
            int tries = faces == BLANK ? 1 : IS_NEVER_ROLLED[faces[0]][faces[1]] ? 0 : MOST_TRIES;
            for (; tries > 0; tries--) {
                Object result = dice.perform(action);
                areTwoDice = areTwoDice || dice.face(0) != dice.face(1);
                if (dice.keepShowing(faces) && (areTwoDice || faces == BLANK)) {
                    return (T) result;
                }
            }
            IS_NEVER_ROLLED[faces[0]][faces[1]] = true;
            return (T) force(dice, action, faces);
        } finally {
            isSteering = Console.isMuted = false;
        }
    }

    private static Object force(RealDice dice, Member action, int[] faces) {
        if (anatomy == null) {
            anatomy = new Anatomy(dice);
        }
        Object result = anatomy.set(dice, dice.perform(action), faces);
        if (!dice.keepShowing(faces)) {
            OVERRULED.put(dice.target, faces);
        }
        return result;
    }
}
