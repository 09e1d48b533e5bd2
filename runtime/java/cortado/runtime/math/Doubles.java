package cortado.runtime.math;

/** Takes doubles apart and puts them together. */
final class Doubles {
    /** The number of bits that a significand has after the binary point. */
    static final int FRACTION_BITS = 52;

    private static final long IMPLICIT_BIT = 1L << FRACTION_BITS;
    private static final int EXPONENT_BIAS = 1023;

    /** Scaling by two to this power makes any subnormal number normal. */
    private static final int SUBNORMAL_LIFT = 54;

    private Doubles() {}

    static boolean isFinite(double x) {
        return Math.abs(x) <= Double.MAX_VALUE;
    }

    /** Whether the sign bit is set, as it is in -0.0. */
    static boolean isNegative(double x) {
        return Double.doubleToRawLongBits(x) < 0;
    }

    /** Returns {@code value}, negated if {@code x} is negative. */
    static double timesSignOf(double x, double value) {
        return isNegative(x) ? -value : value;
    }

    /** The sign, the exponent and the first 20 bits of the fraction. */
    static int upperBits(double x) {
        return (int) (Double.doubleToRawLongBits(x) >> 32);
    }

    /** Cuts {@code x} to 21 significant bits, so that the product of two such numbers is exact. */
    static double shortened(double x) {
        return Double.longBitsToDouble(Double.doubleToRawLongBits(x) & -1L << 32);
    }

    /** The floor of log2 |x|, for a finite {@code x} other than zero. */
    static int exponent(double x) {
        return isSubnormal(x)
                ? storedExponent(x * powerOfTwo(SUBNORMAL_LIFT)) - SUBNORMAL_LIFT
                : storedExponent(x);
    }

    /** Scales a finite {@code x} other than zero by a power of two, to the given exponent of a normal number. */
    static double withExponent(double x, int exponent) {
        double normal = isSubnormal(x) ? x * powerOfTwo(SUBNORMAL_LIFT) : x;
        long change = (long) (exponent - storedExponent(normal)) << FRACTION_BITS;
        return Double.longBitsToDouble(Double.doubleToRawLongBits(normal) + change);
    }

    /** The significand of a finite {@code x} other than zero, as an integer of exactly 53 bits. */
    static long significand(double x) {
        return Double.doubleToRawLongBits(withExponent(x, 0)) & IMPLICIT_BIT - 1 | IMPLICIT_BIT;
    }

    /** Two to the power of an exponent that a normal number can have. */
    static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((long) (exponent + EXPONENT_BIAS) << FRACTION_BITS);
    }

    private static boolean isSubnormal(double x) {
        return Math.abs(x) < Double.MIN_NORMAL;
    }

    private static int storedExponent(double x) {
        return (upperBits(x) >> 20 & 0x7ff) - EXPONENT_BIAS;
    }
}
