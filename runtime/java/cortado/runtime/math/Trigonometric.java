package cortado.runtime.math;

/** Sine, cosine and tangent: polynomials on [-pi/4, pi/4], to which every other argument is reduced. */
public final class Trigonometric {
    /** Just above pi/4. Smaller arguments need no reduction. */
    private static final double REDUCTION_BOUND = 0x1.921fcp-1;

    private static final double QUARTER_PI_HEAD = 7.85398163397448278999e-01;
    private static final double QUARTER_PI_TAIL = 3.06161699786838301793e-17;

    /** The coefficient of x^3 in the sine's polynomial. */
    private static final double SINE_CUBIC = -1.66666666666666324348e-01;

    /** The coefficient of x^3 in the tangent's polynomial. */
    private static final double TANGENT_CUBIC = 3.33333333333334091986e-01;

    private Trigonometric() {}

    /** As {@link StrictMath#sin}. */
    public static double sin(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-27) {
            return x;
        }
        if (magnitude < REDUCTION_BOUND) {
            double square = x * x;
            return x + square * x * (SINE_CUBIC + square * sineHigherTerms(square));
        }
        return Doubles.timesSignOf(x, ArgumentReduction.evaluate(Sine.INSTANCE, magnitude));
    }

    /** As {@link StrictMath#cos}. */
    public static double cos(double x) {
        double magnitude = Math.abs(x);
        return magnitude < REDUCTION_BOUND ? cosine(x, 0) : ArgumentReduction.evaluate(Cosine.INSTANCE, magnitude);
    }

    /** As {@link StrictMath#tan}. */
    public static double tan(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < REDUCTION_BOUND) {
            return tangent(x, 0, false);
        }
        return Doubles.timesSignOf(x, ArgumentReduction.evaluate(Tangent.INSTANCE, magnitude));
    }

    private static double sineInQuadrant(int quadrant, double head, double tail) {
        double value = (quadrant & 1) == 0 ? sine(head, tail) : cosine(head, tail);
        return (quadrant & 2) == 0 ? value : -value;
    }

    private static double sine(double head, double tail) {
        if (Math.abs(head) < 0x1p-27) {
            return head;
        }
        double square = head * head;
        double cube = square * head;
        return head - ((square * (0.5 * tail - cube * sineHigherTerms(square)) - tail) - cube * SINE_CUBIC);
    }

    /** The terms of sin x from x^5 on, divided by x^5. */
    private static double sineHigherTerms(double square) {
        return 8.33333333332248946124e-03
                + square * (-1.98412698298579493134e-04
                + square * (2.75573137070700676789e-06
                + square * (-2.50507602534068634195e-08
                + square * 1.58969099521155010221e-10)));
    }

    private static double cosine(double head, double tail) {
        double magnitude = Math.abs(head);
        if (magnitude < 0x1p-27) {
            return 1;
        }
        double square = head * head;
        double higherTerms = square * (4.16666666666666019037e-02
                + square * (-1.38888888888741095749e-03
                + square * (2.48015872894767294178e-05
                + square * (-2.75573143513906633035e-07
                + square * (2.08757232129817482790e-09
                + square * -1.13596475577881948265e-11)))));
        // Taking the same short number from both 1 and x^2/2 is exact, and leaves less to round in their difference.
        double offset = magnitude < 0x1.33333p-2 ? 0
                : magnitude < 0x1.90001p-1 ? Doubles.shortened(0.25 * magnitude)
                : 0.28125;
        return (1 - offset) - ((0.5 * square - offset) - (square * higherTerms - head * tail));
    }

    /** The tangent of head + tail or, if {@code quarterTurn} is set, of that plus pi/2. */
    private static double tangent(double head, double tail, boolean quarterTurn) {
        double magnitude = Math.abs(head);
        if (magnitude >= 0x1.59428p-1) {
            double distance = (QUARTER_PI_HEAD - magnitude) + (QUARTER_PI_TAIL - Doubles.timesSignOf(head, tail));
            return Doubles.timesSignOf(head, tangentBelowQuarterPi(distance, quarterTurn));
        }
        if (magnitude < 0x1p-28) {
            return quarterTurn ? negativeReciprocal(head, tail) : head;
        }
        double excess = tangentExcess(head, tail);
        return quarterTurn ? negativeReciprocal(head, excess) : head + excess;
    }

    /** With t = tan d, tan(pi/4 - d) is 1 - 2(t - t^2/(t + 1)). A quarter turn changes each 1 to -1. */
    private static double tangentBelowQuarterPi(double distance, boolean quarterTurn) {
        double unit = quarterTurn ? -1 : 1;
        double excess = tangentExcess(distance, 0);
        double tangent = distance + excess;
        return unit - 2 * (distance - (tangent * tangent / (tangent + unit) - excess));
    }

    /** Returns tan(head + tail) - head. The polynomial is summed as two series of alternate terms. */
    private static double tangentExcess(double head, double tail) {
        double square = head * head;
        double cube = square * head;
        double fourth = square * square;
        double fromFifth = 1.33333333333201242699e-01
                + fourth * (2.18694882948595424599e-02
                + fourth * (3.59207910759131235356e-03
                + fourth * (5.88041240820264096874e-04
                + fourth * (7.81794442939557092300e-05
                + fourth * -1.85586374855275456654e-05))));
        double fromSeventh = square * (5.39682539762260521377e-02
                + fourth * (8.86323982359930005737e-03
                + fourth * (1.45620945432529025516e-03
                + fourth * (2.46463134818469906812e-04
                + fourth * (7.14072491382608190305e-05
                + fourth * 2.59073051863633712884e-05)))));
        return tail + square * (cube * (fromFifth + fromSeventh) + tail) + TANGENT_CUBIC * cube;
    }

    /** Returns -1 / (head + tail), by one Newton step from a short estimate. */
    private static double negativeReciprocal(double head, double tail) {
        double sum = head + tail;
        double shortHead = Doubles.shortened(sum);
        double longTail = tail - (shortHead - head);
        double quotient = -1 / sum;
        double estimate = Doubles.shortened(quotient);
        return estimate + quotient * ((1 + estimate * shortHead) + estimate * longTail);
    }

    private static final class Sine implements PeriodicFunction {
        static final Sine INSTANCE = new Sine();

        @Override
        public double at(int quadrant, double head, double tail) {
            return sineInQuadrant(quadrant, head, tail);
        }
    }

    private static final class Cosine implements PeriodicFunction {
        static final Cosine INSTANCE = new Cosine();

        @Override
        public double at(int quadrant, double head, double tail) {
            return sineInQuadrant(quadrant + 1, head, tail);
        }
    }

    private static final class Tangent implements PeriodicFunction {
        static final Tangent INSTANCE = new Tangent();

        @Override
        public double at(int quadrant, double head, double tail) {
            return tangent(head, tail, (quadrant & 1) != 0);
        }
    }
}
