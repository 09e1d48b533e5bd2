package cortado.runtime.define;

import java.lang.reflect.Array;

/** The instructions on arrays that take more than one line of Java. */
final class ArrayOperations {
    /** By the operand of {@code newarray}, from {@link #FIRST_TYPE} on. */
    private static final Class<?>[] PRIMITIVES = {
        boolean.class, char.class, float.class, double.class, byte.class, short.class, int.class, long.class,
    };

    private static final int FIRST_TYPE = 4;

    private ArrayOperations() {}

    static boolean isPrimitiveType(int type) {
        return type >= FIRST_TYPE && type < FIRST_TYPE + PRIMITIVES.length;
    }

    static Object ofPrimitives(int type, int length) {
        return of(PRIMITIVES[type - FIRST_TYPE], length);
    }

    static Object of(Class<?> component, int length) {
        return Array.newInstance(component, checkLength(length));
    }

    /** {@code Array} would show in the exception's trace. */
    private static int checkLength(int length) {
        if (length < 0) {
            throw new NegativeArraySizeException(Integer.toString(length));
        }
        return length;
    }

    /** The lengths are at the frame's base. */
    static Object nested(Class<?> type, int dimensions, Frame frame) {
        int[] lengths = new int[dimensions];
        Class<?> component = type;
        for (int i = 0; i < dimensions; i++) {
            lengths[i] = checkLength(frame.getInt(i));
            component = component.getComponentType();
        }
        return Array.newInstance(component, lengths);
    }

    static int loadByte(Object array, int index) {
        return array instanceof byte[] bytes ? bytes[index] : ((boolean[]) array)[index] ? 1 : 0;
    }

    static void storeByte(Object array, int index, long value) {
        if (array instanceof byte[] bytes) {
            bytes[index] = (byte) value;
        } else {
            ((boolean[]) array)[index] = (value & 1) != 0;
        }
    }

    static Object copy(Object array) {
        int length = Array.getLength(array);
        Object copy = Array.newInstance(array.getClass().getComponentType(), length);
        System.arraycopy(array, 0, copy, 0, length);
        return copy;
    }
}
