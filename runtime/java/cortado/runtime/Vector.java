package cortado.runtime;

import cortado.runtime.heap.Heap;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Intrinsic;

/**
 * Sixteen bytes in one of Wasm's vector registers, and wide accesses of arrays. Use them only where {@link
 * #isAvailable} holds.
 *
 * <p>A vector is no object. Only local variables, and the parameters and results of {@code @Inline} methods, may hold
 * one. It is never null, and must not be live while a thread may suspend.
 *
 * <p>An access starts at an element's index, is little-endian, and checks nothing. A load may reach up to 15 bytes past
 * the end of its array, and finds arbitrary bytes there.
 */
public final class Vector {
    private Vector() {}

    /** A constant, which is true at run time with the linear heap. */
    @Inline
    public static boolean isAvailable() {
        return Heap.isLinear();
    }

    @Intrinsic("getWide")
    public static native Vector load(byte[] array, int index);

    @Intrinsic("getWide")
    public static native Vector load(char[] array, int index);

    @Intrinsic("getWide")
    public static native Vector load(int[] array, int index);

    @Intrinsic("setWide")
    public static native void store(byte[] array, int index, Vector value);

    @Intrinsic("setWide")
    public static native void store(char[] array, int index, Vector value);

    @Intrinsic("getWide")
    public static native int loadInt(byte[] array, int index);

    @Intrinsic("getWide")
    public static native int loadInt(char[] array, int index);

    @Intrinsic("setWide")
    public static native void storeInt(byte[] array, int index, int value);

    @Intrinsic("setWide")
    public static native void storeInt(char[] array, int index, int value);

    @Intrinsic("getWide")
    public static native long loadLong(byte[] array, int index);

    @Intrinsic("getWide")
    public static native long loadLong(char[] array, int index);

    @Intrinsic("setWide")
    public static native void storeLong(byte[] array, int index, long value);

    @Intrinsic("setWide")
    public static native void storeLong(char[] array, int index, long value);

    @Intrinsic("ofBytes")
    public static native Vector ofBytes(int each);

    @Intrinsic("ofShorts")
    public static native Vector ofShorts(int each);

    @Intrinsic("int0")
    public static native int int0(Vector vector);

    @Intrinsic("int1")
    public static native int int1(Vector vector);

    @Intrinsic("int2")
    public static native int int2(Vector vector);

    @Intrinsic("int3")
    public static native int int3(Vector vector);

    @Intrinsic("long0")
    public static native long long0(Vector vector);

    @Intrinsic("and")
    public static native Vector and(Vector left, Vector right);

    /** Each lane is -1 where the operands are equal, and else 0. */
    @Intrinsic("equalBytes")
    public static native Vector equalBytes(Vector left, Vector right);

    @Intrinsic("equalShorts")
    public static native Vector equalShorts(Vector left, Vector right);

    /** Bit n is the highest bit of byte n. */
    @Intrinsic("byteSigns")
    public static native int byteSigns(Vector vector);

    @Intrinsic("isNonZero")
    public static native boolean isNonZero(Vector vector);

    /** Sixteen signed shorts, each clamped to an unsigned byte. */
    @Intrinsic("narrowShorts")
    public static native Vector narrowShorts(Vector low, Vector high);

    /** The first eight bytes, taken as unsigned, as shorts. */
    @Intrinsic("lowBytes")
    public static native Vector lowBytes(Vector vector);

    @Intrinsic("highBytes")
    public static native Vector highBytes(Vector vector);

    @Intrinsic("addInts")
    public static native Vector addInts(Vector left, Vector right);

    /** Each int is the sum of the products of two adjacent pairs of signed shorts. */
    @Intrinsic("dotShorts")
    public static native Vector dotShorts(Vector left, Vector right);
}
