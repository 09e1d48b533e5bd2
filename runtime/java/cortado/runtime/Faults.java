package cortado.runtime;

import cortado.runtime.lang.ClassPatch;
import cortado.runtime.lang.StringPatch;
import cortado.runtime.lang.ThrowablePatch.NullPointerExceptionPatch;
import cortado.runtime.link.Cold;
import cortado.runtime.traces.Traces;

/** Throws what a failed check of the virtual machine throws. Compiled code calls these. */
@Cold
final class Faults {
    // The kinds of checks whose exceptions may go without frames.
    private static final int NULL = 1;
    private static final int INDEX = 2;
    private static final int DIVISOR = 3;
    private static final int CAST = 4;

    private Faults() {}

    static void nullPointer() {
        Traces.noteFailedCheck(NULL);
        throw NullPointerExceptionPatch.explain(new NullPointerException());
    }

    static void index(int index, int length) {
        String start = StringPatch.joined("Index ", Integer.toString(index), " out of bounds for length ");
        Traces.noteFailedCheck(INDEX);
        throw new ArrayIndexOutOfBoundsException(StringPatch.joined(start, Integer.toString(length)));
    }

    static void divisionByZero() {
        Traces.noteFailedCheck(DIVISOR);
        throw new ArithmeticException("/ by zero");
    }

    static void arraySize(int length) {
        throw new NegativeArraySizeException(Integer.toString(length));
    }

    static void cast(Object object, Class<?> type) {
        String from = object.getClass().getName();
        String to = type.getName();
        String fromHome = ClassPatch.of(object.getClass()).home();
        String toHome = ClassPatch.of(type).home();
        // The homes are constants, so equal ones are identical.
        String middle = fromHome == toHome ? " and " : " is in " + fromHome + "; ";
        String verb = fromHome == toHome ? " are in " : " is in ";
        Traces.noteFailedCheck(CAST);
        throw new ClassCastException(
                "class " + from + " cannot be cast to class " + to + " (" + from + middle + to + verb + toHome + ")");
    }
}
