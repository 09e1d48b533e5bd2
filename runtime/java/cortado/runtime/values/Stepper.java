package cortado.runtime.values;

/** An iteration crosses as two functions: this one, and its {@link Current}. */
@FunctionalInterface
interface Stepper {
    /** Moves to the next element and says whether there is one, or else ends the iteration early. */
    boolean step(boolean isClosing);
}
