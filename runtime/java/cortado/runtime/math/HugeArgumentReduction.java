package cortado.runtime.math;

/**
 * Takes the nearest multiple of pi/2 from an angle of any size, by Payne and Hanek's method.
 *
 * <p>The angle is multiplied by 2/pi as on paper, in base 2^24. Columns far above the binary point add only whole
 * turns and those far below it are lost in rounding, so just a few are computed. The integer part of the product is
 * the quadrant, and its fraction times pi/2 is the reduced angle.
 */
final class HugeArgumentReduction {
    private static final int DIGIT_BITS = 24;
    private static final int DIGIT_MASK = (1 << DIGIT_BITS) - 1;

    /** How many digits of the fraction are kept after the first that is not zero. */
    private static final int GUARD_DIGITS = 4;

    /**
     * Room for the digits from the binary point on. No double is nearer than 2^-62 to a multiple of pi/2, so at most
     * four zeros come before the first significant digit and its guard digits.
     */
    private static final int MAX_DIGITS = 5 + GUARD_DIGITS;

    /** The digits of 2/pi after the point. */
    private static final int[] TWO_OVER_PI = {
        0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb, 0xc561b7,
        0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5, 0x2ebb44, 0x84e99c,
        0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8, 0x97ffde, 0x05980f, 0xef2f11,
        0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d, 0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7,
        0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b, 0x6babf0, 0xcfbc20, 0x9af436, 0x1da9e3, 0x91615e,
    };

    /** The leading digits of pi/2, each with its weight. */
    private static final double[] HALF_PI = {
        0x1.921fb4p0, 0x1.4442dp-24, 0x1.846988p-48, 0x1.8cc516p-72, 0x1.01b838p-96,
    };

    /** The significand of the angle, most significant digit first. */
    private final long[] angleDigits;

    /** The column of the product that holds the first bit after the binary point. */
    private final int pointColumn;

    /** How many bits of that column's digit are after the point: from 1 to 24. */
    private final int pointBits;

    /** The distance from the product to the nearest integer, most significant digit first. */
    private final int[] fraction = new int[MAX_DIGITS];

    private int fractionLength;
    private int quadrant;

    /** Whether the nearest integer is above the product, which makes the reduced angle negative. */
    private boolean roundedUp;

    /** The value of {@code function} at a finite angle of at least 2^20. */
    static double evaluate(PeriodicFunction function, double angle) {
        return new HugeArgumentReduction(angle).applyTo(function);
    }

    private HugeArgumentReduction(double angle) {
        long significand = Doubles.significand(angle);
        angleDigits = new long[] {significand >> 29, significand >> 5 & DIGIT_MASK, significand << 19 & DIGIT_MASK};
        // Column c of the product has the weight 2^(exponent + 1 - 24 * (c + 2)).
        int integerBits = Doubles.exponent(angle) + 1;
        pointColumn = integerBits / DIGIT_BITS - 1;
        pointBits = DIGIT_BITS - integerBits % DIGIT_BITS;

        // Count guard digits from the quadrant's column at first, and add more if the fraction begins with zeros.
        int quadrantColumn = Math.max((integerBits - 3) / DIGIT_BITS - 1, 0);
        int length = quadrantColumn - pointColumn + 1 + GUARD_DIGITS;
        while (length > fractionLength) {
            multiply(length);
            length = leadingZeros() + 1 + GUARD_DIGITS;
        }
    }

    /** Computes the quadrant and {@code length} digits of the fraction. */
    private void multiply(int length) {
        fractionLength = length;
        long carry = 0;
        for (int i = length - 1; i > 0; i--) {
            carry += column(pointColumn + i);
            fraction[i] = (int) carry & DIGIT_MASK;
            carry >>= DIGIT_BITS;
        }
        // Only the low bits of the quadrant matter, so this may overflow.
        long top = (column(pointColumn - 1) << DIGIT_BITS) + column(pointColumn) + carry;
        fraction[0] = (int) top;
        quadrant = (int) (top >> pointBits);
        roundedUp = (top >> pointBits - 1 & 1) != 0;
        if (roundedUp) {
            quadrant++;
            negateFraction();
        }
        fraction[0] &= (1 << pointBits) - 1;
    }

    /** The sum of the partial products in one column, before carries. */
    private long column(int column) {
        long sum = 0;
        for (int i = 0; i < angleDigits.length && i <= column; i++) {
            sum += angleDigits[i] * TWO_OVER_PI[column - i];
        }
        return sum;
    }

    private void negateFraction() {
        int borrow = 0;
        for (int i = fractionLength - 1; i >= 0; i--) {
            int difference = borrow - fraction[i];
            fraction[i] = difference & DIGIT_MASK;
            borrow = difference >> DIGIT_BITS;
        }
    }

    private int leadingZeros() {
        int count = 0;
        while (count < fractionLength && fraction[count] == 0) {
            count++;
        }
        return count;
    }

    private double applyTo(PeriodicFunction function) {
        int first = leadingZeros();
        double head = 0;
        for (int i = fractionLength - 1; i >= first; i--) {
            head += radians(i);
        }
        double tail = -head;
        for (int i = first; i < fractionLength; i++) {
            tail += radians(i);
        }
        return roundedUp ? function.at(quadrant, -head, -tail) : function.at(quadrant, head, tail);
    }

    /** One column of the product of the fraction and pi/2, with its weight. */
    private double radians(int column) {
        double sum = 0;
        for (int i = 0; i < HALF_PI.length && i <= column; i++) {
            int digit = column - i;
            sum += HALF_PI[i] * (fraction[digit] * Doubles.powerOfTwo(-pointBits - DIGIT_BITS * digit));
        }
        return sum;
    }
}
