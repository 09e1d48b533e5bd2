package cortado.runtime.zip;

/** The CRC-32 of gzip and ZIP (RFC 1952, section 8). The checksum of no bytes is 0. */
public final class Crc32 {
    /** The generator polynomial, with the coefficient of x^0 in the top bit. */
    private static final int POLYNOMIAL = 0xedb88320;

    /** What each value of the register's low byte adds to the register as it is shifted out. */
    private static final int[] BYTE_REMAINDERS = byteRemainders();

    private Crc32() {}

    /** Extends the checksum {@code crc} by the low eight bits of {@code value}. */
    public static int update(int crc, int value) {
        return ~shiftIn(~crc, value);
    }

    /** Extends the checksum {@code crc} by {@code length} bytes from {@code offset} on. */
    public static int update(int crc, byte[] bytes, int offset, int length) {
        int register = ~crc;
        for (int i = offset, end = offset + length; i < end; i++) {
            register = shiftIn(register, bytes[i]);
        }
        return ~register;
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
