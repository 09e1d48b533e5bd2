package cortado.runtime.math;

/**
 * Logarithms. The argument is written as 2^k * (1 + f), with 1 + f between sqrt(1/2) and sqrt(2). With
 * s = f / (2 + f), log(1 + f) is 2s + 2s^3/3 + 2s^5/5 + ..., and a polynomial stands in for that series.
 */
public final class Logarithms {
    /** The head of log 2, short enough for its product with any exponent to be exact. */
    static final double LN2_HEAD = 6.93147180369123816490e-01;
    static final double LN2_TAIL = 1.90821492927058770002e-10;

    private static final double LOG10_2_HEAD = 3.01029995663611771306e-01;
    private static final double LOG10_2_TAIL = 3.69423907715893078616e-13;
    private static final double LOG10_E = 4.34294481903251816668e-01;

    // The coefficients of s^3 to s^15.
    private static final double S3 = 6.666666666666735130e-01;
    private static final double S5 = 3.999999999940941908e-01;
    private static final double S7 = 2.857142874366239149e-01;
    private static final double S9 = 2.222219843214978396e-01;
    private static final double S11 = 1.818357216161805012e-01;
    private static final double S13 = 1.531383769920937332e-01;
    private static final double S15 = 1.479819860511658591e-01;

    private Logarithms() {}

    /** As {@link StrictMath#log}. */
    public static double log(double x) {
        if (!isPositiveAndFinite(x)) {
            return specialLogarithm(x);
        }
        double significand = Doubles.withExponent(x, 0);
        boolean halve = significand >= 0x1.6a09cp0;
        double k = Doubles.exponent(x) + (halve ? 1 : 0);
        double f = (halve ? 0.5 * significand : significand) - 1;
        if (f >= -0x1p-20 && f < 0x1p-20) {
            return k * LN2_HEAD - ((f * f * (0.5 - 1.0 / 3 * f) - k * LN2_TAIL) - f);
        }
        double s = f / (2 + f);
        double square = s * s;
        double fourth = square * square;
        double series = square * (S3 + fourth * (S7 + fourth * (S11 + fourth * S15)))
                + fourth * (S5 + fourth * (S9 + fourth * S13));
        if (significand >= 0x1.6147ap0 && significand < 0x1.6b852p0) {
            return sumAroundHalfSquare(k, f, s, series, k * LN2_TAIL);
        }
        return k * LN2_HEAD - ((s * (f - series) - k * LN2_TAIL) - f);
    }

    /** As {@link StrictMath#log10}. */
    public static double log10(double x) {
        if (!isPositiveAndFinite(x)) {
            return specialLogarithm(x);
        }
        // Both parts get the same sign, so that nothing cancels.
        int keptExponent = x < 1 ? -1 : 0;
        double k = Doubles.exponent(x) - keptExponent;
        return (k * LOG10_2_TAIL + LOG10_E * log(Doubles.withExponent(x, keptExponent))) + k * LOG10_2_HEAD;
    }

    /** As {@link StrictMath#log1p}. */
    public static double log1p(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-29) {
            return magnitude < 0x1p-54 ? x : x - x * x * 0.5;
        }
        if (x > -0x1.2bec4p-2 && x < 0x1.a827ap-2) {
            return reducedLog1p(0, x, 0);
        }
        double sum = x < 0x1p53 ? 1 + x : x;
        if (!isPositiveAndFinite(sum)) {
            return specialLogarithm(sum);
        }
        double significand = Doubles.withExponent(sum, 0);
        boolean halve = significand >= 0x1.6a09ep0;
        double k = Doubles.exponent(sum) + (halve ? 1 : 0);
        double f = (halve ? 0.5 * significand : significand) - 1;
        // To first order, what rounding took from the sum adds that much, over the sum, to the logarithm.
        double lost = k == 0 || x >= 0x1p53 ? 0 : sum >= 2 ? 1 - (sum - x) : x - (sum - 1);
        double tail = k * LN2_TAIL + lost / sum;
        if (f >= -0x3p-21 && f < 0x1p-20) {
            return k * LN2_HEAD - ((0.5 * f * f * (1 - 2.0 / 3 * f) - tail) - f);
        }
        return reducedLog1p(k, f, tail);
    }

    /** Returns k * LN2_HEAD + log(1 + f) + tail. */
    private static double reducedLog1p(double k, double f, double tail) {
        double s = f / (2 + f);
        double square = s * s;
        double series = square * (S3 + square * (S5 + square * (S7 + square * (S9
                + square * (S11 + square * (S13 + square * S15))))));
        return sumAroundHalfSquare(k, f, s, series, tail);
    }

    /** Sums with log(1 + f) = f - f^2/2 + s(f^2/2 + series), the more accurate form when f is large. */
    private static double sumAroundHalfSquare(double k, double f, double s, double series, double tail) {
        double halfSquare = 0.5 * f * f;
        return k * LN2_HEAD - ((halfSquare - (s * (halfSquare + series) + tail)) - f);
    }

    private static boolean isPositiveAndFinite(double x) {
        return x > 0 && x <= Double.MAX_VALUE;
    }

    /** The logarithm, to any base, of a number that is not both positive and finite. */
    private static double specialLogarithm(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : x > 0 ? x : Double.NaN;
    }
}
