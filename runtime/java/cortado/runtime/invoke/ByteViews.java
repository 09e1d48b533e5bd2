package cortado.runtime.invoke;

import cortado.runtime.link.Inline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Values of 1, 2, 4 or 8 bytes in a byte array or buffer. */
public final class ByteViews {
    private ByteViews() {}

    @Inline
    static long load(byte[] bytes, int index, int size, boolean isBigEndian) {
        checkIndex(index, bytes.length - (size - 1));
        return ordered(loadLittleEndian(bytes, index, size), size, isBigEndian);
    }

    @Inline
    static void store(byte[] bytes, int index, int size, boolean isBigEndian, long bits) {
        checkIndex(index, bytes.length - (size - 1));
        storeLittleEndian(bytes, index, size, ordered(bits, size, isBigEndian));
    }

    static long load(ByteBuffer buffer, int index, int size, boolean isBigEndian) {
        long bits = size == 2 ? buffer.getChar(index) : size == 4 ? buffer.getInt(index) : buffer.getLong(index);
        return ordered(bits, size, isBigEndian != (buffer.order() == ByteOrder.BIG_ENDIAN));
    }

    static void store(ByteBuffer buffer, int index, int size, boolean isBigEndian, long bits) {
        bits = ordered(bits, size, isBigEndian != (buffer.order() == ByteOrder.BIG_ENDIAN));
        if (size == 2) {
            buffer.putChar(index, (char) bits);
        } else if (size == 4) {
            buffer.putInt(index, (int) bits);
        } else {
            buffer.putLong(index, bits);
        }
    }

    private static void checkIndex(int index, int length) {
        if (index < 0 || index >= length) {
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        }
    }

    @Inline
    private static long ordered(long bits, int size, boolean reverses) {
        if (!reverses) {
            return bits;
        }
        return size == 2 ? Character.reverseBytes((char) bits)
                : size == 4 ? Integer.reverseBytes((int) bits)
                : Long.reverseBytes(bits);
    }

    /** The bits above the value's own are of no meaning. */
    @Inline
    public static long loadLittleEndian(byte[] bytes, int index, int size) {
        return size == 1 ? bytes[index]
                : size == 2 ? load2(bytes, index)
                : size == 4 ? load4(bytes, index)
                : load8(bytes, index);
    }

    @Inline
    public static void storeLittleEndian(byte[] bytes, int index, int size, long bits) {
        if (size == 1) {
            bytes[index] = (byte) bits;
        } else if (size == 2) {
            store2(bytes, index, (int) bits);
        } else if (size == 4) {
            store4(bytes, index, (int) bits);
        } else {
            store8(bytes, index, bits);
        }
    }

    private static int load2(byte[] bytes, int index) {
        return bytes[index] & 0xff | (bytes[index + 1] & 0xff) << 8;
    }

    private static int load4(byte[] bytes, int index) {
        return load2(bytes, index) | load2(bytes, index + 2) << 16;
    }

    private static long load8(byte[] bytes, int index) {
        return load4(bytes, index) & 0xffff_ffffL | (long) load4(bytes, index + 4) << 32;
    }

    private static void store2(byte[] bytes, int index, int bits) {
        bytes[index] = (byte) bits;
        bytes[index + 1] = (byte) (bits >> 8);
    }

    private static void store4(byte[] bytes, int index, int bits) {
        store2(bytes, index, bits);
        store2(bytes, index + 2, bits >> 16);
    }

    private static void store8(byte[] bytes, int index, long bits) {
        store4(bytes, index, (int) bits);
        store4(bytes, index + 4, (int) (bits >> 32));
    }
}
