package cortado.runtime.zip;

/**
 * The Adler-32 checksum of zlib streams (RFC 1950, section 8.2). Its low half is one more than the sum of the bytes,
 * and its high half is the sum of the values that the low half has had.
 */
public final class Adler32Sum {
    private static final int MODULUS = 65521;

    /** How many bytes can be added before the sums must be reduced to stay below 2^31. */
    private static final int MAX_RUN = 3800;

    private Adler32Sum() {}

    /** Extends the checksum {@code adler} by the low eight bits of {@code value}. */
    public static int update(int adler, int value) {
        int low = ((adler & 0xffff) + (value & 0xff)) % MODULUS;
        int high = ((adler >>> 16) + low) % MODULUS;
        return high << 16 | low;
    }

    /** Extends the checksum {@code adler} by {@code length} bytes from {@code offset} on. */
    public static int update(int adler, byte[] bytes, int offset, int length) {
        int low = adler & 0xffff;
        int high = adler >>> 16;
        int next = offset;
        int end = offset + length;
        while (next < end) {
            int runEnd = next + Math.min(end - next, MAX_RUN);
            for (; next < runEnd; next++) {
                low += bytes[next] & 0xff;
                high += low;
            }
            low %= MODULUS;
            high %= MODULUS;
        }
        return high << 16 | low;
    }
}
