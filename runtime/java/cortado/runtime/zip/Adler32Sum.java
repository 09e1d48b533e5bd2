package cortado.runtime.zip;

import cortado.runtime.Elements;
import cortado.runtime.Target;
import cortado.runtime.Vector;
import cortado.runtime.link.Inline;

/**
 * The Adler-32 checksum of zlib streams (RFC 1950, section 8.2). Its low half is one more than the sum of the bytes,
 * and its high half is the sum of the values that the low half has had.
 */
public final class Adler32Sum {
    private static final int MODULUS = 65521;

    /** How many bytes can be added before the sums must be reduced to stay below 2^31. */
    private static final int MAX_RUN = 3800;

    /** The bytes in a vector, and how often each of them counts towards the high half by the vector's end. */
    private static final int STEP = 16;

    private static final char[] WEIGHTS = {16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1};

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
            if (Vector.isAvailable() && Target.favorsSpeed()) {
                Elements.checkRange(bytes.length, next, runEnd - next);
                Vector ones = Vector.ofShorts(1);
                Vector firstWeights = Vector.load(WEIGHTS, 0);
                Vector lastWeights = Vector.load(WEIGHTS, STEP / 2);
                Vector sums = Vector.ofShorts(0);
                Vector earlierSums = sums;
                Vector weighted = sums;
                for (; next <= runEnd - STEP; next += STEP) {
                    Vector chunk = Vector.load(bytes, next);
                    high += STEP * low;
                    earlierSums = Vector.addInts(earlierSums, sums);
                    sums = Vector.addInts(sums, dot(chunk, ones, ones));
                    weighted = Vector.addInts(weighted, dot(chunk, firstWeights, lastWeights));
                }
                low += total(sums);
                high += STEP * total(earlierSums) + total(weighted);
            }
            for (; next < runEnd; next++) {
                low += bytes[next] & 0xff;
                high += low;
            }
            low %= MODULUS;
            high %= MODULUS;
        }
        return high << 16 | low;
    }

    /** Four ints whose total is that of the bytes times their weights. */
    @Inline
    private static Vector dot(Vector bytes, Vector firstWeights, Vector lastWeights) {
        Vector first = Vector.dotShorts(Vector.lowBytes(bytes), firstWeights);
        return Vector.addInts(first, Vector.dotShorts(Vector.highBytes(bytes), lastWeights));
    }

    @Inline
    private static int total(Vector ints) {
        return Vector.int0(ints) + Vector.int1(ints) + Vector.int2(ints) + Vector.int3(ints);
    }
}
