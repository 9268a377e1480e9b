package dev.lockstep.input;

/** Bad usage or unreadable input. The message is one line that says where, what is wrong and how to mend it. */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public InputException(String message) {
        super(message);
    }

    public InputException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same fault with its place, such as {@code "net.edges:7"}, in front. */
    public InputException at(String place) {
        return new InputException(place + ": " + getMessage(), this);
    }
}
