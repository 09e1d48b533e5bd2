package cortado.runtime.invoke;

import cortado.runtime.Elements;
import cortado.runtime.intrinsics.Bytes;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Values of 1, 2, 4 or 8 bytes in a byte array or buffer. */
public final class ByteViews {
    private ByteViews() {}

    @Inline
    static long load(byte[] bytes, int index, int size, boolean isBigEndian) {
        checkIndex(index, bytes.length - (size - 1));
        if (size == 2) {
            return isBigEndian ? Character.reverseBytes(Bytes.getChar(bytes, index)) : Bytes.getChar(bytes, index);
        } else if (size == 4) {
            return isBigEndian ? Bytes.getBigInt(bytes, index) : Bytes.getInt(bytes, index);
        }
        return isBigEndian ? Bytes.getBigLong(bytes, index) : Bytes.getLong(bytes, index);
    }

    @Inline
    static void store(byte[] bytes, int index, int size, boolean isBigEndian, long bits) {
        checkIndex(index, bytes.length - (size - 1));
        if (size == 2) {
            Bytes.putChar(bytes, index, (char) ordered(bits, size, isBigEndian));
        } else if (size == 4) {
            Bytes.putInt(bytes, index, (int) ordered(bits, size, isBigEndian));
        } else {
            Bytes.putLong(bytes, index, ordered(bits, size, isBigEndian));
        }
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

    @Inline
    private static void checkIndex(int index, int length) {
        if (index < 0 || index >= length) {
            throw outOfBounds(index, length);
        }
    }

    @Cold
    private static RuntimeException outOfBounds(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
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
        Elements.checkRange(bytes.length, index, 2);
        return Bytes.getChar(bytes, index);
    }

    private static int load4(byte[] bytes, int index) {
        Elements.checkRange(bytes.length, index, 4);
        return Bytes.getInt(bytes, index);
    }

    private static long load8(byte[] bytes, int index) {
        Elements.checkRange(bytes.length, index, 8);
        return Bytes.getLong(bytes, index);
    }

    private static void store2(byte[] bytes, int index, int bits) {
        Elements.checkRange(bytes.length, index, 2);
        Bytes.putChar(bytes, index, (char) bits);
    }

    private static void store4(byte[] bytes, int index, int bits) {
        Elements.checkRange(bytes.length, index, 4);
        Bytes.putInt(bytes, index, bits);
    }

    private static void store8(byte[] bytes, int index, long bits) {
        Elements.checkRange(bytes.length, index, 8);
        Bytes.putLong(bytes, index, bits);
    }
}
