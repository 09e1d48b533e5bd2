package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Vector;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;

/** Values of several bytes in a byte array, little-endian unless named big. The caller has checked the range. */
public final class Bytes {
    private Bytes() {}

    /** A long method that reads many values would exhaust the budgets of the optimiser and the engine. */
    @Patch("cortado/runtime/intrinsics/Bytes")
    @ForSpeed
    @Inline
    private static final class AlwaysInlined {}

    @Inline
    public static int getUnsigned(byte[] bytes, int index) {
        return Elements.get(bytes, index) & 0xff;
    }

    @Inline
    public static char getChar(byte[] bytes, int index) {
        return (char) (getUnsigned(bytes, index) | getUnsigned(bytes, index + 1) << 8);
    }

    public static int getInt(byte[] bytes, int index) {
        if (Vector.isAvailable()) {
            return Vector.loadInt(bytes, index);
        }
        return getUnsigned(bytes, index) | getUnsigned(bytes, index + 1) << 8
                | getUnsigned(bytes, index + 2) << 16 | Elements.get(bytes, index + 3) << 24;
    }

    public static long getLong(byte[] bytes, int index) {
        if (Vector.isAvailable()) {
            return Vector.loadLong(bytes, index);
        }
        return getInt(bytes, index) & 0xffff_ffffL | (long) getInt(bytes, index + 4) << 32;
    }

    public static int getBigInt(byte[] bytes, int index) {
        if (Vector.isAvailable()) {
            return Integer.reverseBytes(Vector.loadInt(bytes, index));
        }
        return Elements.get(bytes, index) << 24 | getUnsigned(bytes, index + 1) << 16
                | getUnsigned(bytes, index + 2) << 8 | getUnsigned(bytes, index + 3);
    }

    public static long getBigLong(byte[] bytes, int index) {
        if (Vector.isAvailable()) {
            return Long.reverseBytes(Vector.loadLong(bytes, index));
        }
        return (long) getBigInt(bytes, index) << 32 | getBigInt(bytes, index + 4) & 0xffff_ffffL;
    }

    @Inline
    public static void putChar(byte[] bytes, int index, char value) {
        Elements.set(bytes, index, (byte) value);
        Elements.set(bytes, index + 1, (byte) (value >> 8));
    }

    public static void putInt(byte[] bytes, int index, int value) {
        if (Vector.isAvailable()) {
            Vector.storeInt(bytes, index, value);
            return;
        }
        Elements.set(bytes, index, (byte) value);
        Elements.set(bytes, index + 1, (byte) (value >> 8));
        Elements.set(bytes, index + 2, (byte) (value >> 16));
        Elements.set(bytes, index + 3, (byte) (value >> 24));
    }

    public static void putLong(byte[] bytes, int index, long value) {
        if (Vector.isAvailable()) {
            Vector.storeLong(bytes, index, value);
            return;
        }
        putInt(bytes, index, (int) value);
        putInt(bytes, index + 4, (int) (value >> 32));
    }

    public static void putBigInt(byte[] bytes, int index, int value) {
        if (Vector.isAvailable()) {
            Vector.storeInt(bytes, index, Integer.reverseBytes(value));
            return;
        }
        Elements.set(bytes, index, (byte) (value >> 24));
        Elements.set(bytes, index + 1, (byte) (value >> 16));
        Elements.set(bytes, index + 2, (byte) (value >> 8));
        Elements.set(bytes, index + 3, (byte) value);
    }
}
