package cortado.runtime.math;

/**
 * Takes the nearest multiple of pi/2 from an angle by Cody and Waite's method: pi/2 is split into pieces of 33 bits,
 * whose products with a multiplier of up to 20 bits are exact. The more bits cancel, the more pieces are used.
 */
final class ArgumentReduction {
    /** Just above 2^20 * pi/2, where the multiplier outgrows its 20 bits. */
    private static final double HUGE = 0x1.921fcp20;

    private static final double TWO_OVER_PI = 6.36619772367581382433e-01;

    // Each piece of pi/2, and what is left of pi/2 after it.
    private static final double FIRST_PIECE = 1.57079632673412561417e+00;
    private static final double FIRST_REST = 6.07710050650619224932e-11;
    private static final double SECOND_PIECE = 6.07710050630396597660e-11;
    private static final double SECOND_REST = 2.02226624879595063154e-21;
    private static final double THIRD_PIECE = 2.02226624871116645580e-21;
    private static final double THIRD_REST = 8.47842766036889956997e-32;

    private ArgumentReduction() {}

    /** The value of {@code function} at an angle above pi/4, or NaN if the angle is not finite. */
    static double evaluate(PeriodicFunction function, double angle) {
        if (angle < HUGE) {
            return evaluateModerate(function, angle);
        }
        return Doubles.isFinite(angle) ? HugeArgumentReduction.evaluate(function, angle) : Double.NaN;
    }

    private static double evaluateModerate(PeriodicFunction function, double angle) {
        int quadrant = (int) (angle * TWO_OVER_PI + 0.5);
        double reduced = angle - quadrant * FIRST_PIECE;
        double owed = quadrant * FIRST_REST;
        if (mayCancel(angle, quadrant) && cancelledBits(angle, reduced - owed) > 16) {
            owed = quadrant * SECOND_REST - subtractionError(reduced, quadrant * SECOND_PIECE);
            reduced -= quadrant * SECOND_PIECE;
            if (cancelledBits(angle, reduced - owed) > 49) {
                owed = quadrant * THIRD_REST - subtractionError(reduced, quadrant * THIRD_PIECE);
                reduced -= quadrant * THIRD_PIECE;
            }
        }
        return function.at(quadrant, reduced - owed, subtractionError(reduced, owed));
    }

    /** For a small multiple, one piece is enough unless the angle agrees with it in all of the upper bits. */
    private static boolean mayCancel(double angle, int quadrant) {
        return quadrant >= 32 || Doubles.upperBits(angle) == Doubles.upperBits(quadrant * (Math.PI / 2));
    }

    private static int cancelledBits(double angle, double remainder) {
        return Doubles.exponent(angle) - Doubles.exponent(remainder);
    }

    /** What rounding takes from {@code larger - smaller}. */
    private static double subtractionError(double larger, double smaller) {
        return (larger - (larger - smaller)) - smaller;
    }
}
