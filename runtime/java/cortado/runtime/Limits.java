package cortado.runtime;

import cortado.runtime.link.Cold;

/** Checks what the engine would otherwise stop the program for. Compiled code calls these. */
final class Limits {
    private Limits() {}

    @Cold
    static void overflowStack() {
        throw new StackOverflowError();
    }

    static void checkArrayLength(int length, int limit) {
        if (length > limit) {
            refuseArray(length);
        }
    }

    /** HotSpot has one message for the two lengths that it can never have, and one for those that do not fit. */
    @Cold
    private static void refuseArray(int length) {
        boolean isNever = length > Integer.MAX_VALUE - 2;
        throw new OutOfMemoryError(isNever ? "Requested array size exceeds VM limit" : "Java heap space");
    }
}
