/** An invalid selection. Throw it before changing anything. */
final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused() {}

    Refused(String why) {
        super(why);
    }
}
