package cortado.wit;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import java.util.EnumSet;

/** The steps of the canonical ABI that need no {@link Call}. Bytes and shorts are read as unsigned. */
public final class Abi {
    private Abi() {}

    public static int getByte(int address) {
        return Memory.getByte(address) & 0xff;
    }

    public static int getShort(int address) {
        return Canonical.getShort(address);
    }

    public static int getInt(int address) {
        return Memory.getInt(address);
    }

    public static long getLong(int address) {
        return Memory.getLong(address);
    }

    public static float getFloat(int address) {
        return Float.intBitsToFloat(getInt(address));
    }

    public static double getDouble(int address) {
        return Double.longBitsToDouble(getLong(address));
    }

    public static void putByte(int address, int value) {
        Memory.putByte(address, (byte) value);
    }

    public static void putShort(int address, int value) {
        Canonical.putShort(address, value);
    }

    public static void putInt(int address, int value) {
        Memory.putInt(address, value);
    }

    public static void putLong(int address, long value) {
        Memory.putLong(address, value);
    }

    public static void putFloat(int address, float value) {
        putInt(address, Float.floatToRawIntBits(value));
    }

    public static void putDouble(int address, double value) {
        putLong(address, Double.doubleToRawLongBits(value));
    }

    public static long span(int address, int length) {
        return (long) length << Integer.SIZE | Integer.toUnsignedLong(address);
    }

    public static int addressOf(long span) {
        return (int) span;
    }

    public static int lengthOf(long span) {
        return (int) (span >>> Integer.SIZE);
    }

    public static void putSpan(int address, long span) {
        putLong(address, span);
    }

    /** Writes to two {@linkplain Call#allocateSlots slots}. */
    public static void putFlatSpan(int address, long span) {
        putInt(address, addressOf(span));
        putInt(address + Long.BYTES, lengthOf(span));
    }

    public static String liftString(int address, int length) {
        return Canonical.string(address, length);
    }

    public static byte[] liftBytes(int address, int length) {
        return Canonical.bytes(address, length);
    }

    /** The host would trap on anything but a Unicode scalar value. */
    public static int lowerChar(int codePoint) {
        boolean isSurrogate = codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE;
        if (codePoint < 0 || codePoint > Character.MAX_CODE_POINT || isSurrogate) {
            throw new IllegalArgumentException("a char must be a code point that is no surrogate, not " + codePoint);
        }
        return codePoint;
    }

    public static int lowerFlags(EnumSet<?> flags) {
        int bits = 0;
        for (Enum<?> flag : flags) {
            bits |= 1 << flag.ordinal();
        }
        return bits;
    }

    public static <F extends Enum<F>> EnumSet<F> liftFlags(int bits, F[] values) {
        EnumSet<F> flags = EnumSet.noneOf(values[0].getDeclaringClass());
        for (F flag : values) {
            if ((bits >>> flag.ordinal() & 1) != 0) {
                flags.add(flag);
            }
        }
        return flags;
    }
}
