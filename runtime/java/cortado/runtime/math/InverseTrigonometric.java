package cortado.runtime.math;

/** Arcsine, arccosine and arctangent. */
public final class InverseTrigonometric {
    private static final double HALF_PI = Math.PI / 2;
    private static final double QUARTER_PI = Math.PI / 4;

    // What the doubles nearest to pi, pi/2 and pi/4 fall short by.
    private static final double PI_TAIL = 1.2246467991473531772e-16;
    private static final double HALF_PI_TAIL = PI_TAIL / 2;
    private static final double QUARTER_PI_TAIL = PI_TAIL / 4;

    private static final double ATAN_HALF_HEAD = 4.63647609000806093515e-01;
    private static final double ATAN_HALF_TAIL = 2.26987774529616870924e-17;
    private static final double ATAN_THREE_HALVES_HEAD = 9.82793723247329054082e-01;
    private static final double ATAN_THREE_HALVES_TAIL = 1.39033110312309984516e-17;

    private InverseTrigonometric() {}

    /** As {@link StrictMath#asin}. */
    public static double asin(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-27) {
            return x;
        }
        if (magnitude < 0.5) {
            return x + x * arcsineExcess(x * x);
        }
        return Doubles.timesSignOf(x, arcsineFromHalf(magnitude));
    }

    /** Uses asin x = pi/2 - 2 asin sqrt((1 - x) / 2). Beyond 1, the root is NaN. */
    private static double arcsineFromHalf(double x) {
        double square = (1 - x) * 0.5;
        double root = Math.sqrt(square);
        double excess = arcsineExcess(square);
        if (x >= 0x1.f3333p-1) {
            return HALF_PI - (2 * (root + root * excess) - HALF_PI_TAIL);
        }
        double smallTerms = 2 * root * excess - (HALF_PI_TAIL - 2 * rootTail(square, root));
        return QUARTER_PI - (smallTerms - (QUARTER_PI - 2 * Doubles.shortened(root)));
    }

    /** As {@link StrictMath#acos}. */
    public static double acos(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0.5) {
            return HALF_PI - (x - (HALF_PI_TAIL - x * arcsineExcess(x * x)));
        }
        if (x == 1) {
            return 0;
        }
        // acos |x| = 2 asin sqrt((1 - |x|) / 2). Beyond 1, the root is NaN.
        double square = (1 - magnitude) * 0.5;
        double root = Math.sqrt(square);
        double excess = arcsineExcess(square) * root;
        return x < 0
                ? Math.PI - 2 * (root + (excess - HALF_PI_TAIL))
                : 2 * (Doubles.shortened(root) + (excess + rootTail(square, root)));
    }

    /** A rational approximation of (asin x - x) / x, for |x| up to 1/2. */
    private static double arcsineExcess(double square) {
        double numerator = square * (1.66666666666666657415e-01
                + square * (-3.25565818622400915405e-01
                + square * (2.01212532134862925881e-01
                + square * (-4.00555345006794114027e-02
                + square * (7.91534994289814532176e-04
                + square * 3.47933107596021167570e-05)))));
        double denominator = 1
                + square * (-2.40339491173441421878e+00
                + square * (2.02094576023350569471e+00
                + square * (-6.88283971605453293030e-01
                + square * 7.70381505559019352791e-02)));
        return numerator / denominator;
    }

    /** How far the exact root of {@code square} is above the shortened {@code root}. */
    private static double rootTail(double square, double root) {
        double head = Doubles.shortened(root);
        return (square - head * head) / (root + head);
    }

    /** As {@link StrictMath#atan}. */
    public static double atan(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-29) {
            return x;
        }
        if (magnitude < 7.0 / 16) {
            return x - arctangentShortfall(x);
        }
        return Doubles.timesSignOf(x, arctangentByPivot(magnitude));
    }

    /** Uses atan x = atan p + atan((x - p) / (1 + px)), with a pivot p of 1/2, 1, 3/2 or infinity. */
    private static double arctangentByPivot(double x) {
        if (x < 11.0 / 16) {
            return plusArctangent(ATAN_HALF_HEAD, ATAN_HALF_TAIL, (2 * x - 1) / (2 + x));
        }
        if (x < 19.0 / 16) {
            return plusArctangent(QUARTER_PI, QUARTER_PI_TAIL, (x - 1) / (x + 1));
        }
        if (x < 39.0 / 16) {
            return plusArctangent(ATAN_THREE_HALVES_HEAD, ATAN_THREE_HALVES_TAIL, (x - 1.5) / (1 + 1.5 * x));
        }
        return plusArctangent(HALF_PI, HALF_PI_TAIL, -1 / x);
    }

    /** Returns head + tail + atan x. */
    private static double plusArctangent(double head, double tail, double x) {
        return head - ((arctangentShortfall(x) - tail) - x);
    }

    /** Returns x - atan x, for |x| up to 7/16. The polynomial's positive and negative terms are summed apart. */
    private static double arctangentShortfall(double x) {
        double square = x * x;
        double fourth = square * square;
        double positive = square * (3.33333333333329318027e-01
                + fourth * (1.42857142725034663711e-01
                + fourth * (9.09088713343650656196e-02
                + fourth * (6.66107313738753120669e-02
                + fourth * (4.97687799461593236017e-02
                + fourth * 1.62858201153657823623e-02)))));
        double negative = fourth * (1.99999999998764832476e-01
                + fourth * (1.11111104054623557880e-01
                + fourth * (7.69187620504482999495e-02
                + fourth * (5.83357013379057348645e-02
                + fourth * 3.65315727442169155270e-02))));
        return x * (positive - negative);
    }

    /** As {@link StrictMath#atan2}. */
    public static double atan2(double y, double x) {
        if (x != x || y != y) {
            return Double.NaN;
        }
        return Doubles.timesSignOf(y, angleInUpperHalf(Math.abs(y), x));
    }

    private static double angleInUpperHalf(double y, double x) {
        boolean leftward = Doubles.isNegative(x);
        double run = Math.abs(x);
        if (y == 0) {
            return leftward ? Math.PI : 0;
        }
        if (run == 0) {
            return HALF_PI;
        }
        // Two infinities count as equally long.
        double angle = y == run ? QUARTER_PI : atan(y / run);
        if (!leftward) {
            return angle;
        }
        return y == Double.POSITIVE_INFINITY ? Math.PI - angle : Math.PI - (angle - PI_TAIL);
    }
}
