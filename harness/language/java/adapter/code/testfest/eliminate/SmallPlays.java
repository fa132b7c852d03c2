package testfest.eliminate;

/** Plays the inputs for an entry and for the real dice. */
final class SmallPlays {
    private static final int LARGEST_NUMBER = 999_999_999;

    private SmallPlays() {}

    static void entry(Classes classes, Tag root, StringBuilder steps) {
        Object entry = classes.call(Member.NEW_ENTRY, null, root.number("value"));
        entryStep(classes, entry, steps);
        for (Tag action : root.children) {
            if (action.name.equals("set")) {
                classes.call(Member.SET_VALUE, entry, action.number("value"));
            } else {
                classes.call(action.name.equals("select") ? Member.SET_SELECTED : Member.CLEAR_SELECTED, entry);
            }
            entryStep(classes, entry, steps);
        }
    }

    private static void entryStep(Classes classes, Object entry, StringBuilder steps) {
        steps.append("<step value=\"").append(number(classes, Member.GET_VALUE, entry)).append("\" text=\"");
        for (char letter : ((String) classes.ask(Member.GET_VALUE_STRING, entry)).toCharArray()) {
            if (letter == '\t' || letter == '\n' || letter == '\r' || "<>&\"".indexOf(letter) >= 0) {
                steps.append("&#").append((int) letter).append(';');
            } else {
                steps.append(letter < ' ' || letter > '\ufffd' ? '\ufffd' : letter);
            }
        }
        steps.append("\" selected=\"").append(classes.ask(Member.ENTRY_IS_SELECTED, entry)).append("\"/>");
    }

    static void dice(Classes classes, Tag root, StringBuilder steps) {
        // Some of the rolls would say nothing about the rules, so a fault leaves no steps.
        StringBuilder readings = new StringBuilder();
        Object dice = classes.call(Member.NEW_DICE, null);
        diceStep(classes, dice, readings);
        for (int left = root.number("rolls"); left > 0; left--) {
            classes.call(Member.ROLL_DICE, dice);
            diceStep(classes, dice, readings);
        }
        classes.call(Member.RESET_DICE, dice);
        diceStep(classes, dice, readings);
        steps.append(readings);
    }

    private static void diceStep(Classes classes, Object dice, StringBuilder steps) {
        steps.append("<step");
        for (String reading : new String[] {" dice=\"", " again=\""}) {
            steps.append(reading).append(number(classes, Member.GET_DIE1, dice));
            steps.append(' ').append(number(classes, Member.GET_DIE2, dice)).append('"');
        }
        steps.append("/>");
    }

    static int number(Classes classes, Member member, Object target) {
        return writable(member, (Integer) classes.ask(member, target));
    }

    /** An answer has no way to write any other number. */
    static int writable(Member member, int number) {
        if (number < 0 || number > LARGEST_NUMBER) {
            throw Fault.wrong(member.label() + " gives a number that no game can give", "It gave " + number + ".");
        }
        return number;
    }
}
