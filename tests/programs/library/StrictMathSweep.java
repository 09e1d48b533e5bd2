// Covers StrictMath, fused multiply-add and the remainder instructions bit for bit, with one hash for each function.
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

public class StrictMathSweep {
    static final int SAMPLES = 20_000;

    static final double[] SPECIALS = {
        0, Double.MIN_VALUE, 3 * Double.MIN_VALUE, Double.MIN_NORMAL, Float.MIN_VALUE, 0x1p-537, 0x1p-61, 0.5, 1, 1.5,
        2, 3, 10, Math.PI / 2, Math.PI, 0x1p53, 0x1p63, Float.MAX_VALUE, 0x1p512, 0x1p1023, Double.MAX_VALUE,
        Double.POSITIVE_INFINITY, Double.NaN,
        // The double that is nearest to a multiple of pi/2.
        6381956970095103.0 * 0x1p797,
    };

    /** Where some function changes from one formula to another. */
    static final double[] BOUNDS = {
        0x1.2bec4p-2, 0x1.33333p-2, 0x1.62e43p-2, 0x1.a827ap-2, 7.0 / 16, 0.5, 0x1.59428p-1, 11.0 / 16, 0x1.90001p-1,
        0x1.921fcp-1, 0x1.f3333p-1, 1, 0x1.00001p0, 0x1.0a2b2p0, 19.0 / 16, 0x1.6147ap0, 0x1.6a09cp0, 0x1.6a09ep0,
        0x1.6b852p0, 0x1.ffffdp0, 0x1.ffffep0, 39.0 / 16, 22, 0x1.3687ap5, 0x1.62e42p9, 0x1.62e42fefa39efp9,
        0x1.633ce8fb9f87dp9, 0x1.921fcp20,
    };

    static long state;
    static long hash;

    public static void main(String[] args) {
        unary("sin", StrictMath::sin);
        unary("cos", StrictMath::cos);
        unary("tan", StrictMath::tan);
        unary("asin", StrictMath::asin);
        unary("acos", StrictMath::acos);
        unary("atan", StrictMath::atan);
        unary("sinh", StrictMath::sinh);
        unary("cosh", StrictMath::cosh);
        unary("tanh", StrictMath::tanh);
        unary("exp", StrictMath::exp);
        unary("expm1", StrictMath::expm1);
        unary("log", StrictMath::log);
        unary("log10", StrictMath::log10);
        unary("log1p", StrictMath::log1p);
        unary("sqrt", StrictMath::sqrt);
        unary("cbrt", StrictMath::cbrt);
        unary("floor", StrictMath::floor);
        unary("ceil", StrictMath::ceil);
        unary("rint", StrictMath::rint);
        unary("round", x -> StrictMath.round(x));
        unary("signum", StrictMath::signum);
        unary("ulp", StrictMath::ulp);
        unary("nextUp", StrictMath::nextUp);
        unary("nextDown", StrictMath::nextDown);
        unary("getExponent", StrictMath::getExponent);
        unary("toDegrees", StrictMath::toDegrees);
        unary("toRadians", StrictMath::toRadians);
        binary("atan2", StrictMath::atan2);
        binary("pow", StrictMath::pow);
        binary("hypot", StrictMath::hypot);
        binary("min", StrictMath::min);
        binary("max", StrictMath::max);
        binary("copySign", StrictMath::copySign);
        binary("nextAfter", StrictMath::nextAfter);
        binary("scalb", (x, y) -> StrictMath.scalb(x, (int) y));
        binary("IEEEremainder", StrictMath::IEEEremainder);
        binary("double %", (x, y) -> x % y);
        binary("float %", (x, y) -> (float) x % (float) y);
        ternary("double fma", StrictMath::fma, Double.MAX_EXPONENT);
        ternary("float fma", (a, b, c) -> StrictMath.fma((float) a, (float) b, (float) c), Float.MAX_EXPONENT);
    }

    interface Ternary {
        double apply(double a, double b, double c);
    }

    static void unary(String name, DoubleUnaryOperator function) {
        for (int i = 0; i < 2 * SPECIALS.length; i++) {
            add(function.applyAsDouble(special(i)));
        }
        for (int i = 0; i < SAMPLES; i++) {
            add(function.applyAsDouble(sample()));
        }
        report(name);
    }

    static void binary(String name, DoubleBinaryOperator function) {
        for (int i = 0; i < 2 * SPECIALS.length; i++) {
            for (int j = 0; j < 2 * SPECIALS.length; j++) {
                add(function.applyAsDouble(special(i), special(j)));
            }
        }
        for (int i = 0; i < SAMPLES / 4; i++) {
            double y = sample();
            add(function.applyAsDouble(sample(), y));
            add(function.applyAsDouble(y * below(20) / 2, y));
        }
        report(name);
    }

    /** Aims at products that cancel the addend, that tie, and that are near either end of the exponent range. */
    static void ternary(String name, Ternary function, int maxExponent) {
        for (int i = 0; i < SAMPLES / 4; i++) {
            int count = 2 * SPECIALS.length;
            add(function.apply(special(below(count)), special(below(count)), special(below(count))));
            int exponent = (below(3) - 1) * maxExponent + 8 - below(64);
            double a = fewBits(exponent / 2);
            double b = fewBits(exponent - exponent / 2);
            add(function.apply(a, b, -a * b));
            add(function.apply(a, b, fewBits(exponent + 70 - below(200))));
        }
        report(name);
    }

    static double special(int index) {
        return index % 2 == 0 ? SPECIALS[index / 2] : -SPECIALS[index / 2];
    }

    static double sample() {
        double value = switch (below(9)) {
            case 0 -> Double.longBitsToDouble(next());
            case 1 -> Double.longBitsToDouble(next() >>> 12 + below(52));
            case 2 -> fraction();
            case 3 -> fraction() * (1 << below(11));
            case 4 -> Math.scalb(1 + fraction(), below(140) - 70);
            case 5 -> near(Math.scalb(1.0, below(140) - 70));
            case 6 -> near(BOUNDS[below(BOUNDS.length)]) - below(2);
            case 7 -> near((1 + (next() >>> 34 + below(30))) * (Math.PI / 4));
            default -> next() >>> 1 + below(63);
        };
        return below(2) == 0 ? value : -value;
    }

    static double near(double x) {
        return Double.longBitsToDouble(Double.doubleToLongBits(x) + (next() >> 28 + below(36)));
    }

    /** A number of either sign whose significand ends in a run of zeros. */
    static double fewBits(int exponent) {
        long significand = (next() >>> 11 | 1L << 52) & -1L << below(53);
        return Math.scalb((double) (below(2) == 0 ? significand : -significand), exponent - 52);
    }

    static double fraction() {
        return (next() >>> 11) * 0x1p-53;
    }

    static int below(int bound) {
        return (int) (next() >>> 33) % bound;
    }

    static long next() {
        state += 0x9e3779b97f4a7c15L;
        return mix(state);
    }

    static long mix(long bits) {
        long mixed = (bits ^ bits >>> 30) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94d049bb133111ebL;
        return mixed ^ mixed >>> 31;
    }

    /** Every NaN counts as the same one, since its sign and payload are not specified. */
    static void add(double result) {
        hash = mix(hash + Double.doubleToLongBits(result) + 1);
    }

    static void report(String name) {
        System.out.println(name + ": " + Long.toHexString(hash));
        hash = 0;
    }
}
