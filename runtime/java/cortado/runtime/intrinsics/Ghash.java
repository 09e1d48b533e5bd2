package cortado.runtime.intrinsics;

import cortado.runtime.link.Inline;

/**
 * The product in GF(2^128) that authenticates GCM (NIST SP 800-38D, section 6.3). An element is two longs, with the
 * coefficient of x^0 in the top bit of the first. No branch or address depends on the operands.
 */
final class Ghash {
    private static final long LOW_HALF = 0xffff_ffffL;
    private static final long EVERY_FOURTH_BIT = 0x1111_1111_1111_1111L;

    private Ghash() {}

    /** Multiplies {@code value} by {@code key}, with Karatsuba's method at two levels. */
    static void multiply(long[] value, long[] key) {
        long x0 = value[0];
        long x1 = value[1];
        long y0 = key[0];
        long y1 = key[1];
        multiply(x0, y0, value);
        long first = value[0];
        long second = value[1];
        multiply(x1, y1, value);
        long third = value[0];
        long fourth = value[1];
        multiply(x0 ^ x1, y0 ^ y1, value);
        long shared = second ^ third;
        second = shared ^ first ^ value[0];
        third = shared ^ fourth ^ value[1];
        // With reflected operands, the 255 bits of the product end one place short of the top.
        reduce(first << 1 | second >>> 63, second << 1 | third >>> 63, third << 1 | fourth >>> 63, fourth << 1, value);
    }

    /** Folds the two last words into the two first, since x^128 is 1 + x + x^2 + x^7. */
    @Inline
    private static void reduce(long first, long second, long third, long fourth, long[] result) {
        third ^= overflow(fourth);
        result[0] = first ^ folded(third);
        result[1] = second ^ folded(fourth) ^ overflow(third);
    }

    @Inline
    private static long folded(long word) {
        return word ^ word >>> 1 ^ word >>> 2 ^ word >>> 7;
    }

    /** What {@link #folded} shifts out into the next word. */
    @Inline
    private static long overflow(long word) {
        return word << 63 ^ word << 62 ^ word << 57;
    }

    /** Stores the carry-less product of two longs, its high half first. */
    private static void multiply(long x, long y, long[] result) {
        long high = carryless(x >>> 32, y >>> 32);
        long low = carryless(x & LOW_HALF, y & LOW_HALF);
        long middle = carryless((x ^ x >>> 32) & LOW_HALF, (y ^ y >>> 32) & LOW_HALF) ^ high ^ low;
        result[0] = high ^ middle >>> 32;
        result[1] = low ^ middle << 32;
    }

    /**
     * The carry-less product of two numbers of 32 bits. In an ordinary product of every fourth bit of each, a column
     * adds up to at most 8, so its carries stay in the gap above it.
     */
    @Inline
    private static long carryless(long x, long y) {
        long x0 = x & 0x1111_1111;
        long x1 = x & 0x2222_2222;
        long x2 = x & 0x4444_4444;
        long x3 = x & 0x8888_8888L;
        long y0 = y & 0x1111_1111;
        long y1 = y & 0x2222_2222;
        long y2 = y & 0x4444_4444;
        long y3 = y & 0x8888_8888L;
        return (x0 * y0 ^ x1 * y3 ^ x2 * y2 ^ x3 * y1) & EVERY_FOURTH_BIT
                | (x0 * y1 ^ x1 * y0 ^ x2 * y3 ^ x3 * y2) & EVERY_FOURTH_BIT << 1
                | (x0 * y2 ^ x1 * y1 ^ x2 * y0 ^ x3 * y3) & EVERY_FOURTH_BIT << 2
                | (x0 * y3 ^ x1 * y2 ^ x2 * y1 ^ x3 * y0) & EVERY_FOURTH_BIT << 3;
    }
}
