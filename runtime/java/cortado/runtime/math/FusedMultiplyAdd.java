package cortado.runtime.math;

/**
 * Computes a * b + c with a single rounding, by Boldo and Melquiond's method. The product and the sum are each split
 * into a rounded value and its exact error. Partial results are <em>rounded to odd</em>: an inexact one gets a last
 * bit of 1, so that the final rounding cannot take it for a tie.
 */
public final class FusedMultiplyAdd {
    /** An addend this many binary places above the product is not changed by it. */
    private static final int MAX_GAP = 60;

    /** An addend this far below is under the last of the product's 106 bits, where only its sign counts. */
    private static final int MIN_GAP = -110;

    private FusedMultiplyAdd() {}

    /** As {@link Math#fma(float, float, float)}. */
    public static float of(float a, float b, float c) {
        double exactProduct = (double) a * b;
        double sum = exactProduct + c;
        return (float) (Doubles.isFinite(sum) ? sumRoundedToOdd(exactProduct, c) : sum);
    }

    /** As {@link Math#fma(double, double, double)}. */
    public static double of(double a, double b, double c) {
        if (a == 0 || b == 0 || !Doubles.isFinite(a) || !Doubles.isFinite(b)) {
            return a * b + c;
        }
        if (c == 0) {
            return a * b;
        }
        int scale = Doubles.exponent(a) + Doubles.exponent(b);
        int gap = Doubles.exponent(c) - scale;
        if (gap > MAX_GAP || !Doubles.isFinite(c)) {
            return c;
        }
        double addend = Doubles.withExponent(c, Math.max(gap, MIN_GAP));
        return scaled(Doubles.withExponent(a, 0), Doubles.withExponent(b, 0), addend, scale);
    }

    /** Returns (a * b + c) * 2^scale, for operands so near to 1 that no step overflows or underflows. */
    private static double scaled(double a, double b, double c, int scale) {
        double product = a * b;
        double head = product + c;
        double tail = sumRoundedToOdd(sumError(product, c), productError(a, b));
        double result = head + tail;
        if (result == 0) {
            return 0;
        }
        int exponent = Doubles.exponent(result) + scale;
        if (exponent > Double.MAX_EXPONENT) {
            return result * Double.POSITIVE_INFINITY;
        }
        if (exponent >= Double.MIN_EXPONENT) {
            return Doubles.withExponent(result, exponent);
        }
        return subnormal(result, sumError(head, tail), Double.MIN_EXPONENT - exponent);
    }

    /** Rounds to a subnormal number, which has {@code lostBits} fewer bits. The error of the value settles a tie. */
    private static double subnormal(double value, double error, int lostBits) {
        int nudge = error == 0 ? 0 : error > 0 == value > 0 ? 1 : -1;
        long quarters = 4 * Doubles.significand(value) + nudge;
        // A shift of 56 already leaves nothing.
        int shift = Math.min(lostBits + 2, 56);
        long belowHalf = (1L << shift - 1) - 1;
        long toEven = quarters >> shift & 1;
        return Doubles.timesSignOf(value, Double.longBitsToDouble(quarters + belowHalf + toEven >> shift));
    }

    private static double sumRoundedToOdd(double a, double b) {
        double sum = a + b;
        double error = sumError(a, b);
        if (error == 0) {
            return sum;
        }
        long bits = Double.doubleToRawLongBits(sum);
        long towardZero = error > 0 == sum > 0 ? bits : bits - 1;
        return Double.longBitsToDouble(towardZero | 1);
    }

    /** What rounding takes from a + b (Knuth's two-sum). */
    private static double sumError(double a, double b) {
        double sum = a + b;
        double partOfB = sum - a;
        return (a - (sum - partOfB)) + (b - partOfB);
    }

    /** What rounding takes from a * b (Dekker's product). */
    private static double productError(double a, double b) {
        double aHead = upperHalf(a);
        double bHead = upperHalf(b);
        double aTail = a - aHead;
        double bTail = b - bHead;
        return aHead * bHead - a * b + aHead * bTail + aTail * bHead + aTail * bTail;
    }

    /** Rounds to 26 bits, which leaves a rest of 26 bits and a sign (Veltkamp's split). */
    private static double upperHalf(double x) {
        double spread = x * (0x1p27 + 1);
        return spread - (spread - x);
    }
}
