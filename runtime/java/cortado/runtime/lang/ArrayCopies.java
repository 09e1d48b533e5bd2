package cortado.runtime.lang;

import cortado.runtime.Elements;
import cortado.runtime.intrinsics.ShortCopies;
import cortado.runtime.link.Cold;

/** {@code System.arraycopy}, for each kind of array. */
final class ArrayCopies {
    private ArrayCopies() {}

    static void copyOther(Object source, int from, Object target, int to, int count) {
        if (source instanceof long[] s && target instanceof long[] t) {
            copy(s, from, t, to, count);
        } else if (source instanceof double[] s && target instanceof double[] t) {
            copy(s, from, t, to, count);
        } else if (source instanceof float[] s && target instanceof float[] t) {
            copy(s, from, t, to, count);
        } else if (source instanceof short[] s && target instanceof short[] t) {
            copy(s, from, t, to, count);
        } else if (source instanceof boolean[] s && target instanceof boolean[] t) {
            copy(s, from, t, to, count);
        } else {
            throw mismatch(source.getClass(), target.getClass());
        }
    }

    static void copy(boolean[] source, int from, boolean[] target, int to, int count) {
        check("boolean", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(byte[] source, int from, byte[] target, int to, int count) {
        check("byte", source.length, from, target.length, to, count);
        ShortCopies.copy(target, to, source, from, count);
    }

    static void copy(char[] source, int from, char[] target, int to, int count) {
        check("char", source.length, from, target.length, to, count);
        ShortCopies.copy(target, to, source, from, count);
    }

    static void copy(short[] source, int from, short[] target, int to, int count) {
        check("short", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(int[] source, int from, int[] target, int to, int count) {
        check("int", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(long[] source, int from, long[] target, int to, int count) {
        check("long", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(float[] source, int from, float[] target, int to, int count) {
        check("float", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(double[] source, int from, double[] target, int to, int count) {
        check("double", source.length, from, target.length, to, count);
        Elements.copy(target, to, source, from, count);
    }

    static void copy(Object[] source, int from, Object[] target, int to, int count) {
        check("object array", source.length, from, target.length, to, count);
        if (source.getClass() == target.getClass() || target.getClass() == Object[].class) {
            Elements.copy(target, to, source, from, count);
            return;
        }
        // Arrays of different classes are different arrays, so the ranges cannot overlap.
        for (int i = 0; i < count; i++) {
            target[to + i] = source[from + i];
        }
    }

    private static void check(String kind, int sourceLength, int from, int targetLength, int to, int count) {
        if ((from | to | count | sourceLength - from - count | targetLength - to - count) < 0 || from > sourceLength
                || to > targetLength) {
            throw outOfBounds(kind, sourceLength, from, targetLength, to, count);
        }
    }

    @Cold
    private static RuntimeException outOfBounds(
            String kind, int sourceLength, int from, int targetLength, int to, int count) {
        if ((from | to) >= 0 && count < 0) {
            return new ArrayIndexOutOfBoundsException("arraycopy: length " + count + " is negative");
        }
        boolean isLast = (from | to) >= 0;
        boolean isSource = isLast ? count > sourceLength - from : from < 0;
        int index = (isSource ? from : to) + (isLast ? count : 0);
        // The last index is unsigned. Printing it as two ints keeps the printing of longs out of the module.
        int tens = (index >>> 1) / 5;
        String digits = isLast && index < 0
                ? StringPatch.joined(Integer.toString(tens), Integer.toString(index - 10 * tens))
                : Integer.toString(index);
        return new ArrayIndexOutOfBoundsException(
                "arraycopy: " + (isLast ? "last " : "") + (isSource ? "source" : "destination")
                + " index " + digits + " out of bounds for " + kind
                + "[" + (isSource ? sourceLength : targetLength) + "]");
    }

    @Cold
    private static RuntimeException mismatch(Class<?> source, Class<?> target) {
        if (!source.isArray() || !target.isArray()) {
            String culprit =
                    source.isArray() ? "destination type " + target.getName() : "source type " + source.getName();
            return new ArrayStoreException("arraycopy: " + culprit + " is not an array");
        }
        return new ArrayStoreException(
                "arraycopy: type mismatch: can not copy " + kindOf(source) + "[] into " + kindOf(target) + "[]");
    }

    private static String kindOf(Class<?> array) {
        Class<?> component = array.getComponentType();
        return component.isPrimitive() ? component.getName() : "object array";
    }
}
