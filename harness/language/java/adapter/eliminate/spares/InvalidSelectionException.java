/** The exception that the assignment supplies, for a submission that leaves it out. */
public class InvalidSelectionException extends Exception {
    private static final long serialVersionUID = 1L;

    public InvalidSelectionException() {}

    public InvalidSelectionException(String message) {
        super(message);
    }
}
