package cortado.runtime.math;

/** Floating-point remainders. They are always exact, so they are computed on integers. */
public final class Remainders {
    private Remainders() {}

    /** As {@link StrictMath#IEEEremainder}: the quotient is rounded to the nearest integer, and a tie to even. */
    public static double nearest(double dividend, double divisor) {
        double step = Math.abs(divisor);
        // Taking out an even number of steps leaves two at most, and keeps the parity that settles a tie.
        double remainder = truncated(Math.abs(dividend), 2 * step);
        if (2 * remainder > step) {
            remainder -= step;
            if (2 * remainder >= step) {
                remainder -= step;
            }
        }
        return Doubles.timesSignOf(dividend, remainder);
    }

    /** As the {@code frem} instruction. */
    public static float truncated(float dividend, float divisor) {
        return (float) truncated((double) dividend, (double) divisor);
    }

    /** As the {@code drem} instruction: the quotient is rounded toward zero. */
    public static double truncated(double dividend, double divisor) {
        double x = Math.abs(dividend);
        double y = Math.abs(divisor);
        if (x < y) {
            return dividend;
        }
        if (!(y > 0 && Doubles.isFinite(x))) {
            return Double.NaN;
        }
        return Doubles.timesSignOf(dividend, ofMagnitudes(x, y));
    }

    /** The remainder of finite numbers with x >= y > 0. */
    private static double ofMagnitudes(double x, double y) {
        if (x < 0x1p53 && (long) y == y) {
            // A whole divisor leaves the fraction of the dividend as it is.
            long whole = (long) x;
            return whole % (long) y + (x - whole);
        }
        int exponent = Doubles.exponent(y);
        long remainder = shiftedRemainder(
                Doubles.significand(x), Doubles.exponent(x) - exponent, Doubles.significand(y));
        // The unit of the remainder can be too small for a double, so it is applied as two factors.
        int unit = exponent - Doubles.FRACTION_BITS;
        return remainder * Doubles.powerOfTwo(unit / 2) * Doubles.powerOfTwo(unit - unit / 2);
    }

    /** Returns (value * 2^shift) mod modulus, for numbers of 53 bits, by long division. */
    private static long shiftedRemainder(long value, int shift, long modulus) {
        int spareBits = Long.SIZE - 1 - (Doubles.FRACTION_BITS + 1);
        long remainder = value;
        int left = shift;
        for (; left > spareBits; left -= spareBits) {
            remainder = (remainder << spareBits) % modulus;
        }
        return (remainder << left) % modulus;
    }
}
