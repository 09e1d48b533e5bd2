package cortado.runtime;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.lang.StringPatch;
import cortado.runtime.lang.ThrowablePatch.NullPointerExceptionPatch;
import cortado.runtime.link.Cold;

/** Throws what a failed check of the virtual machine throws. Compiled code calls these. */
@Cold
public final class Faults {
    private Faults() {}

    static void nullPointer() {
        throw NullPointerExceptionPatch.explain(new NullPointerException());
    }

    static void index(int index, int length) {
        String start = StringPatch.joined("Index ", Integer.toString(index), " out of bounds for length ");
        throw new ArrayIndexOutOfBoundsException(StringPatch.joined(start, Integer.toString(length)));
    }

    static void divisionByZero() {
        throw new ArithmeticException("/ by zero");
    }

    static void arraySize(int length) {
        throw new NegativeArraySizeException(Integer.toString(length));
    }

    public static void cast(Object object, Class<?> type) {
        String from = object.getClass().getName();
        String to = type.getName();
        String fromHome = ClassPatch.of(object.getClass()).home();
        String toHome = ClassPatch.of(type).home();
        // The homes are constants, so equal ones are identical.
        String middle = fromHome == toHome ? " and " : " is in " + fromHome + "; ";
        String verb = fromHome == toHome ? " are in " : " is in ";
        throw new ClassCastException(
                "class " + from + " cannot be cast to class " + to + " (" + from + middle + to + verb + toHome + ")");
    }
}
