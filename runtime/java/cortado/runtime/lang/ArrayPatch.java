package cortado.runtime.lang;

import cortado.runtime.Elements;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.Arrays;
import java.util.Objects;

/** The natives of {@code java.lang.reflect.Array} that make and measure arrays. */
@Patch("java/lang/reflect/Array")
final class ArrayPatch {
    @Replace
    @Inline
    static Object newInstance(Class<?> component, int length) {
        if (component.isPrimitive()) {
            return newPrimitiveArray(component, length);
        }
        return newArrayOf(ClassPatch.of(component).referenceArrayType(), length);
    }

    @Inline
    static Object[] newArrayOf(Class<?> arrayType, int length) {
        return Elements.newArray(length, arrayType);
    }

    private static Object newPrimitiveArray(Class<?> component, int length) {
        if (component == boolean.class) {
            return new boolean[length];
        }
        if (component == byte.class) {
            return new byte[length];
        }
        if (component == char.class) {
            return new char[length];
        }
        if (component == short.class) {
            return new short[length];
        }
        if (component == int.class) {
            return new int[length];
        }
        if (component == long.class) {
            return new long[length];
        }
        if (component == float.class) {
            return new float[length];
        }
        if (component == double.class) {
            return new double[length];
        }
        throw new IllegalArgumentException();
    }

    @Replace
    private static Object multiNewArray(Class<?> component, int[] lengths) {
        if (lengths.length == 0) {
            throw new IllegalArgumentException();
        }
        Class<?> inner = component;
        for (int i = lengths.length - 1; i > 0; i--) {
            inner = newInstance(inner, Math.min(lengths[i], 0)).getClass();
        }
        Object array = newInstance(inner, lengths[0]);
        for (int i = 0; lengths.length > 1 && i < lengths[0]; i++) {
            ((Object[]) array)[i] = multiNewArray(component, Arrays.copyOfRange(lengths, 1, lengths.length));
        }
        return array;
    }

    @Replace
    static int getLength(Object array) {
        if (array instanceof Object[] typed) {
            return typed.length;
        }
        if (array instanceof boolean[] typed) {
            return typed.length;
        }
        if (array instanceof byte[] typed) {
            return typed.length;
        }
        if (array instanceof char[] typed) {
            return typed.length;
        }
        if (array instanceof short[] typed) {
            return typed.length;
        }
        if (array instanceof int[] typed) {
            return typed.length;
        }
        if (array instanceof long[] typed) {
            return typed.length;
        }
        if (array instanceof float[] typed) {
            return typed.length;
        }
        if (array instanceof double[] typed) {
            return typed.length;
        }
        Objects.requireNonNull(array);
        throw new IllegalArgumentException("Argument is not an array");
    }

    /** Inlined, so that a copy has the exact class of its original wherever the analysis knows that. */
    @Patch("java/util/Arrays")
    static final class ArraysPatch {
        @Replace
        @Inline
        static Object[] copyOf(Object[] original, int length) {
            return copyOf(original, length, original.getClass());
        }

        @Replace
        @Inline
        static Object[] copyOf(Object[] original, int length, Class<?> type) {
            if (type.getComponentType().isPrimitive()) {
                throw new ClassCastException(type.getName());
            }
            Object[] copy = newArrayOf(type, length);
            ArrayCopies.copy(original, 0, copy, 0, Math.min(original.length, length));
            return copy;
        }

        @Alias
        @Inline
        static native Object[] copyOfRange(Object[] original, int from, int to);

        @Replace
        @Inline
        static Object[] copyOfRange(Object[] original, int from, int to, Class<?> type) {
            if (from > to) {
                throw new IllegalArgumentException(from + " > " + to);
            }
            Object[] copy = newArrayOf(type, to - from);
            ArrayCopies.copy(original, from, copy, 0, Math.min(original.length - from, to - from));
            return copy;
        }
    }
}
