package cortado.runtime.math;

import cortado.runtime.Stage;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/**
 * Computes the approximations of 10<sup>-k</sup> that printing a float or a double needs, each on first use. One is the
 * leading 126 bits of the power, plus one, in two halves. The JDK's table is 10 kB that do not compress.
 */
final class PowersOfTen {
    /** No double needs a {@code k} of greater magnitude. */
    private static final int MAX_K = 324;

    private static final int HALF_BITS = 63;

    /** The 32-bit words on each side of the binary point. They hold 5^324, and the leading bits of 5^-324. */
    private static final int WORDS = 28;

    /** The upper and the lower half for each {@code k}. An upper half is zero until it is computed. */
    private static long[] halves;

    private PowersOfTen() {}

    static long half(int k, int which) {
        int index = 2 * (k + MAX_K);
        if (halves == null || halves[index] == 0) {
            compute(k, index);
        }
        return halves[index + which];
    }

    private static void compute(int k, int index) {
        // A power of ten has the same bits as that of five.
        int[] power = powerOfFive(-k);
        int first = 0;
        while (bitAt(power, first) == 0) {
            first++;
        }
        long lower = halfAt(power, first + HALF_BITS) + 1;
        if (halves == null) {
            halves = new long[2 * (2 * MAX_K + 1)];
        }
        halves[index + 1] = lower & Long.MAX_VALUE;
        halves[index] = halfAt(power, first) + (lower >>> HALF_BITS);
    }

    /** In fixed point, rounded down, with the most significant word first. */
    private static int[] powerOfFive(int exponent) {
        int[] words = new int[2 * WORDS];
        words[WORDS - 1] = 1;
        for (int done = 0; done < exponent; done++) {
            long carry = 0;
            for (int i = WORDS - 1; i >= 0; i--) {
                carry = (carry >>> Integer.SIZE) + (words[i] & 0xffffffffL) * 5;
                words[i] = (int) carry;
            }
        }
        for (int done = 0; done > exponent; done--) {
            long rest = 0;
            for (int i = WORDS - 1; i < words.length; i++) {
                rest = rest % 5 << Integer.SIZE | words[i] & 0xffffffffL;
                words[i] = (int) (rest / 5);
            }
        }
        return words;
    }

    private static long halfAt(int[] words, int start) {
        long half = 0;
        for (int i = start; i < start + HALF_BITS; i++) {
            half = half << 1 | bitAt(words, i);
        }
        return half;
    }

    private static int bitAt(int[] words, int index) {
        return words[index / Integer.SIZE] << index % Integer.SIZE >>> Integer.SIZE - 1;
    }

    @Patch("jdk/internal/math/MathUtils")
    @Jdk(since = 19, until = 25)
    static final class MathUtilsPatch {
        @Replace
        static long g1(int k) {
            return Stage.isBuildTime() ? storedUpper(k) : half(k, 0);
        }

        @Replace
        static long g0(int k) {
            return Stage.isBuildTime() ? storedLower(k) : half(k, 1);
        }

        @Original("g1")
        private static native long storedUpper(int k);

        @Original("g0")
        private static native long storedLower(int k);
    }
}
