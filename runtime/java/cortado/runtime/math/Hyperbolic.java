package cortado.runtime.math;

/** The hyperbolic functions, in terms of the exponential. */
public final class Hyperbolic {
    /** From here on, e^-x is lost in rounding beside e^x. */
    private static final double ONE_SIDED_BOUND = 22;

    private Hyperbolic() {}

    /** As {@link StrictMath#sinh}. */
    public static double sinh(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-28) {
            return x;
        }
        if (magnitude >= ONE_SIDED_BOUND) {
            return Doubles.timesSignOf(x, halfExponential(magnitude));
        }
        double growth = Exponentials.expm1(magnitude);
        double twice = magnitude < 1 ? 2 * growth - growth * growth / (growth + 1) : growth + growth / (growth + 1);
        return Doubles.timesSignOf(x, 0.5 * twice);
    }

    /** As {@link StrictMath#cosh}. */
    public static double cosh(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1.62e43p-2) {
            double growth = Exponentials.expm1(magnitude);
            return 1 + growth * growth / (2 * (1 + growth));
        }
        if (magnitude >= ONE_SIDED_BOUND) {
            return halfExponential(magnitude);
        }
        double exponential = StrictMath.exp(magnitude);
        return 0.5 * exponential + 0.5 / exponential;
    }

    /** As {@link StrictMath#tanh}. */
    public static double tanh(double x) {
        double magnitude = Math.abs(x);
        if (magnitude < 0x1p-55) {
            return x;
        }
        if (magnitude >= ONE_SIDED_BOUND) {
            return Doubles.timesSignOf(x, 1);
        }
        if (magnitude >= 1) {
            return Doubles.timesSignOf(x, 1 - 2 / (Exponentials.expm1(2 * magnitude) + 2));
        }
        double decay = Exponentials.expm1(-2 * magnitude);
        return Doubles.timesSignOf(x, -decay / (decay + 2));
    }

    /** Returns e^x / 2, which is finite a little further than e^x is. */
    private static double halfExponential(double x) {
        if (x < 0x1.62e42p9) {
            return 0.5 * StrictMath.exp(x);
        }
        double root = StrictMath.exp(0.5 * x);
        return 0.5 * root * root;
    }
}
