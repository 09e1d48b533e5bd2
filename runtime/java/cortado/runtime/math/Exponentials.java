package cortado.runtime.math;

/** The exponential less one. The argument is written as k log 2 + r, with |r| at most half of log 2. */
public final class Exponentials {
    private static final double LOG2_E = 1.44269504088896338700e+00;

    /** The logarithm of the largest double. */
    private static final double OVERFLOW_BOUND = 7.09782712893383973096e+02;

    /** About -56 log 2. From here down, the result rounds to -1. */
    private static final double SATURATION_BOUND = -0x1.3687ap5;

    private Exponentials() {}

    /** As {@link StrictMath#expm1}. */
    public static double expm1(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-54 || x != x) {
            return x;
        }
        if (magnitude < 0x1.62e43p-2) {
            return x - (x * higherTerms(x) - x * (0.5 * x));
        }
        if (x > OVERFLOW_BOUND) {
            return Double.POSITIVE_INFINITY;
        }
        if (x <= SATURATION_BOUND) {
            return -1;
        }
        int steps = magnitude < 0x1.0a2b2p0 ? 1 : (int) (LOG2_E * magnitude + 0.5);
        int k = x < 0 ? -steps : steps;
        double reduced = x - k * Logarithms.LN2_HEAD;
        double owed = k * Logarithms.LN2_TAIL;
        double head = reduced - owed;
        double tail = (reduced - head) - owed;
        double shortfall = (head * (higherTerms(head) - tail) - tail) - head * (0.5 * head);
        return scaleBack(k, head, shortfall);
    }

    /** A rational approximation of (r + r^2/2 - expm1 r) / r. */
    private static double higherTerms(double r) {
        double half = 0.5 * r;
        double halfSquare = r * half;
        double series = 1
                + halfSquare * (-3.33333333333331316428e-02
                + halfSquare * (1.58730158725481460165e-03
                + halfSquare * (-7.93650757867487942473e-05
                + halfSquare * (4.00821782732936239552e-06
                + halfSquare * -2.01099218183624371326e-07))));
        double complement = 3 - series * half;
        return halfSquare * ((series - complement) / (6 - r * complement));
    }

    /** Returns 2^k * (1 + r - shortfall) - 1, summed in the order that loses least for each k. */
    private static double scaleBack(int k, double r, double shortfall) {
        if (k == -1) {
            return 0.5 * (r - shortfall) - 0.5;
        }
        if (k == 1) {
            return r < -0.25 ? -2 * (shortfall - (r + 0.5)) : 1 + 2 * (r - shortfall);
        }
        // 2^k itself can be too large for a double.
        double halfScale = Doubles.powerOfTwo(k - 1);
        if (k < 0 || k > 56) {
            return (1 - (shortfall - r)) * 2 * halfScale - 1;
        }
        double scaledOne = Doubles.powerOfTwo(-k);
        double sum = k < 20 ? (1 - scaledOne) - (shortfall - r) : (r - (shortfall + scaledOne)) + 1;
        return sum * 2 * halfScale;
    }
}
