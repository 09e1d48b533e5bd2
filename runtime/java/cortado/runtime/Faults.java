package cortado.runtime;

import cortado.runtime.link.Cold;

/** Throws what a failed check of the virtual machine throws. Compiled code calls these. */
@Cold
final class Faults {
    private Faults() {}

    static void nullPointer() {
        throw new NullPointerException();
    }

    static void index(int index, int length) {
        throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    static void divisionByZero() {
        throw new ArithmeticException("/ by zero");
    }

    static void arraySize(int length) {
        throw new NegativeArraySizeException(Integer.toString(length));
    }

    static void cast(Object object, Class<?> type) {
        throw new ClassCastException(
                "class " + object.getClass().getName() + " cannot be cast to class " + type.getName());
    }
}
