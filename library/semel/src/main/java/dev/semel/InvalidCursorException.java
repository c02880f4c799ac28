package dev.semel;

/** A cursor was not one that this list gave out. */
public final class InvalidCursorException extends SemelException {
    private static final long serialVersionUID = 1L;

    public InvalidCursorException() {
        super("The cursor is damaged or belongs to another list; send the \"next\" of the previous page unchanged");
    }
}
