/** The player broke a rule. The message becomes the reason of {@code <bad>}. */
final class Fault extends Exception {
    private static final long serialVersionUID = 1;

    Fault(String reason) {
        super(reason);
    }
}
