package cortado.runtime.util;

import cortado.runtime.Elements;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Makes {@code Arrays.fill} one instruction of Wasm's. */
@Patch("java/util/Arrays")
final class ArrayFills {
    private ArrayFills() {}

    @Alias
    static native void rangeCheck(int length, int from, int to);

    @Replace
    static void fill(boolean[] array, boolean value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(boolean[] array, int from, int to, boolean value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(byte[] array, byte value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(byte[] array, int from, int to, byte value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(char[] array, char value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(char[] array, int from, int to, char value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(short[] array, short value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(short[] array, int from, int to, short value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(int[] array, int value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(int[] array, int from, int to, int value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(long[] array, long value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(long[] array, int from, int to, long value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(float[] array, float value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(float[] array, int from, int to, float value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(double[] array, double value) {
        Elements.fill(array, 0, value, array.length);
    }

    @Replace
    static void fill(double[] array, int from, int to, double value) {
        rangeCheck(array.length, from, to);
        Elements.fill(array, from, value, to - from);
    }

    @Replace
    static void fill(Object[] array, Object value) {
        fill(array, 0, array.length, value);
    }

    @Replace
    static void fill(Object[] array, int from, int to, Object value) {
        rangeCheck(array.length, from, to);
        if (from < to) {
            // This store checks the class of the value for all the others.
            array[from] = value;
            Elements.fill(array, from, value, to - from);
        }
    }
}
