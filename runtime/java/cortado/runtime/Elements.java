package cortado.runtime;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Intrinsic;

/** Operations on arrays that check nothing. A caller must know that the arrays and the elements exist. */
public final class Elements {
    private Elements() {}

    /** Checks once what a loop over these elements would check for each. A range without elements passes. */
    @Inline
    public static void checkRange(int length, int from, int count) {
        if ((from < 0 || count > length - from) && count > 0) {
            throw outOfRange(length, from);
        }
    }

    @Cold
    private static RuntimeException outOfRange(int length, int from) {
        Faults.index(from < 0 ? from : Math.max(from, length), length);
        return null;
    }

    /** This one does check the length. */
    @Intrinsic("newReferenceArray")
    public static native Object[] newArray(int length, Class<?> arrayType);

    @Intrinsic("getElement")
    public static native byte get(byte[] array, int index);

    @Intrinsic("getElement")
    public static native char get(char[] array, int index);

    @Intrinsic("getElement")
    public static native int get(int[] array, int index);

    @Intrinsic("getElement")
    public static native long get(long[] array, int index);

    @Intrinsic("setElement")
    public static native void set(byte[] array, int index, byte value);

    @Intrinsic("setElement")
    public static native void set(char[] array, int index, char value);

    @Intrinsic("setElement")
    public static native void set(int[] array, int index, int value);

    @Intrinsic("copyElements")
    public static native void copy(boolean[] target, int to, boolean[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(byte[] target, int to, byte[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(char[] target, int to, char[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(short[] target, int to, short[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(int[] target, int to, int[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(long[] target, int to, long[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(float[] target, int to, float[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(double[] target, int to, double[] source, int from, int count);

    @Intrinsic("copyElements")
    public static native void copy(Object[] target, int to, Object[] source, int from, int count);

    @Intrinsic("fillElements")
    public static native void fill(boolean[] array, int from, boolean value, int count);

    @Intrinsic("fillElements")
    public static native void fill(byte[] array, int from, byte value, int count);

    @Intrinsic("fillElements")
    public static native void fill(char[] array, int from, char value, int count);

    @Intrinsic("fillElements")
    public static native void fill(short[] array, int from, short value, int count);

    @Intrinsic("fillElements")
    public static native void fill(int[] array, int from, int value, int count);

    @Intrinsic("fillElements")
    public static native void fill(long[] array, int from, long value, int count);

    @Intrinsic("fillElements")
    public static native void fill(float[] array, int from, float value, int count);

    @Intrinsic("fillElements")
    public static native void fill(double[] array, int from, double value, int count);

    @Intrinsic("fillElements")
    public static native void fill(Object[] array, int from, Object value, int count);
}
