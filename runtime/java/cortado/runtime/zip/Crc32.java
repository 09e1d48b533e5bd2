package cortado.runtime.zip;

import cortado.runtime.Elements;
import cortado.runtime.Target;
import cortado.runtime.intrinsics.Bytes;
import cortado.runtime.link.Inline;

/** The CRC-32 of gzip and ZIP (RFC 1952, section 8). The checksum of no bytes is 0. */
public final class Crc32 {
    /** The generator polynomial, with the coefficient of x^0 in the top bit. */
    private static final int POLYNOMIAL = 0xedb88320;

    /** What each value of the register's low byte adds to the register as it is shifted out. */
    private static final int[] BYTE_REMAINDERS = byteRemainders();

    /** How many bytes one step of the fast loop takes. */
    private static final int STRIDE = 16;

    /** Part {@code n} has the remainders of each byte followed by {@code n} zeros. It is made on first use. */
    private static int[] slices;

    private Crc32() {}

    /** Extends the checksum {@code crc} by the low eight bits of {@code value}. */
    public static int update(int crc, int value) {
        return ~shiftIn(~crc, value);
    }

    /** Extends the checksum {@code crc} by {@code length} bytes from {@code offset} on. */
    public static int update(int crc, byte[] bytes, int offset, int length) {
        int register = ~crc;
        int done = 0;
        if (Target.favorsSpeed() && length >= STRIDE) {
            done = length & -STRIDE;
            register = shiftInStrides(register, bytes, offset, done);
        }
        for (int i = offset + done, end = offset + length; i < end; i++) {
            register = shiftIn(register, bytes[i]);
        }
        return ~register;
    }

    /** The remainder is linear, so the bytes of a stride can be looked up without waiting for each other. */
    private static int shiftInStrides(int register, byte[] bytes, int offset, int length) {
        Elements.checkRange(bytes.length, offset, length);
        if (slices == null) {
            slices = slices();
        }
        int[] table = slices;
        for (int i = offset, end = offset + length; i < end; i += STRIDE) {
            int rest = remainder(table, bytes, i + 4, 0, 8) ^ remainder(table, bytes, i + 8, 0, 4)
                    ^ remainder(table, bytes, i + 12, 0, 0);
            register = rest ^ remainder(table, bytes, i, register, 12);
        }
        return register;
    }

    /** The remainder of four bytes, with {@code added} on top of them, that some zeros follow. */
    @Inline
    private static int remainder(int[] table, byte[] bytes, int index, int added, int zeros) {
        return lookUp(table, Bytes.getUnsigned(bytes, index) ^ added & 0xff, zeros + 3)
                ^ lookUp(table, Bytes.getUnsigned(bytes, index + 1) ^ added >>> 8 & 0xff, zeros + 2)
                ^ lookUp(table, Bytes.getUnsigned(bytes, index + 2) ^ added >>> 16 & 0xff, zeros + 1)
                ^ lookUp(table, Bytes.getUnsigned(bytes, index + 3) ^ added >>> 24, zeros);
    }

    @Inline
    private static int lookUp(int[] table, int value, int zeros) {
        return Elements.get(table, value + (zeros << Byte.SIZE));
    }

    private static int[] slices() {
        int size = BYTE_REMAINDERS.length;
        int[] table = new int[STRIDE * size];
        for (int i = 0; i < table.length; i++) {
            table[i] = i < size ? BYTE_REMAINDERS[i] : shiftIn(table[i - size], 0);
        }
        return table;
    }

    private static int shiftIn(int register, int value) {
        return register >>> Byte.SIZE ^ BYTE_REMAINDERS[(register ^ value) & 0xff];
    }

    private static int[] byteRemainders() {
        int[] remainders = new int[1 << Byte.SIZE];
        for (int value = 0; value < remainders.length; value++) {
            int remainder = value;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                remainder = remainder >>> 1 ^ ((remainder & 1) == 0 ? 0 : POLYNOMIAL);
            }
            remainders[value] = remainder;
        }
        return remainders;
    }
}
