package cortado.runtime;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.lang.ThrowablePatch.NullPointerExceptionPatch;
import cortado.runtime.link.Cold;

/** Throws what a failed check of the virtual machine throws. Compiled code calls these. */
@Cold
final class Faults {
    private Faults() {}

    static void nullPointer() {
        throw NullPointerExceptionPatch.explain(new NullPointerException());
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
        String from = object.getClass().getName();
        String home = ClassPatch.of(object.getClass()).home();
        String otherHome = ClassPatch.of(type).home();
        // The homes are constants, so equal ones are identical.
        boolean isShared = home == otherHome;
        StringBuilder text = new StringBuilder("class ").append(from).append(" cannot be cast to class ");
        text.append(type.getName()).append(" (").append(from);
        if (isShared) {
            text.append(" and ");
        } else {
            text.append(" is in ").append(home).append("; ");
        }
        text.append(type.getName()).append(isShared ? " are in " : " is in ").append(otherHome).append(")");
        throw new ClassCastException(text.toString());
    }
}
