package cortado.runtime.lang;

import cortado.runtime.link.Intrinsic;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.math.Exponentials;
import cortado.runtime.math.FusedMultiplyAdd;
import cortado.runtime.math.Hyperbolic;
import cortado.runtime.math.InverseTrigonometric;
import cortado.runtime.math.Logarithms;
import cortado.runtime.math.Remainders;
import cortado.runtime.math.Trigonometric;

/** {@code Math} and {@code StrictMath}: Wasm instructions where they are exact, and what older JDKs have in C. */
final class Maths {
    private Maths() {}

    @Patch("java/lang/Math")
    static final class MathPatch {
        @Replace
        @Intrinsic("sqrt")
        static native double sqrt(double value);

        @Replace
        @Intrinsic("floor")
        static native double floor(double value);

        @Replace
        @Intrinsic("ceil")
        static native double ceil(double value);

        @Replace
        @Intrinsic("nearest")
        static native double rint(double value);

        @Replace
        @Intrinsic("abs")
        static native float abs(float value);

        @Replace
        @Intrinsic("min")
        static native float min(float a, float b);

        @Replace
        @Intrinsic("max")
        static native float max(float a, float b);

        @Replace
        @Intrinsic("copySign")
        static native float copySign(float magnitude, float sign);

        @Replace
        static float fma(float a, float b, float c) {
            return FusedMultiplyAdd.of(a, b, c);
        }

        @Replace
        @Intrinsic("abs")
        static native double abs(double value);

        @Replace
        @Intrinsic("min")
        static native double min(double a, double b);

        @Replace
        @Intrinsic("max")
        static native double max(double a, double b);

        @Replace
        @Intrinsic("copySign")
        static native double copySign(double magnitude, double sign);

        @Replace
        static double fma(double a, double b, double c) {
            return FusedMultiplyAdd.of(a, b, c);
        }
    }

    @Patch("java/lang/StrictMath")
    static final class StrictMathPatch {
        @Replace
        @Intrinsic("sqrt")
        static native double sqrt(double value);

        @Replace
        @Intrinsic("floor")
        static native double floor(double value);

        @Replace
        @Intrinsic("ceil")
        static native double ceil(double value);

        @Replace
        @Intrinsic("nearest")
        static native double rint(double value);
    }

    @Patch("java/lang/StrictMath")
    @Jdk(until = 20)
    static final class StrictMathNatives {
        @Replace
        static double sin(double x) {
            return Trigonometric.sin(x);
        }

        @Replace
        static double cos(double x) {
            return Trigonometric.cos(x);
        }

        @Replace
        static double tan(double x) {
            return Trigonometric.tan(x);
        }

        @Replace
        static double asin(double x) {
            return InverseTrigonometric.asin(x);
        }

        @Replace
        static double acos(double x) {
            return InverseTrigonometric.acos(x);
        }

        @Replace
        static double atan(double x) {
            return InverseTrigonometric.atan(x);
        }

        @Replace
        static double sinh(double x) {
            return Hyperbolic.sinh(x);
        }

        @Replace
        static double cosh(double x) {
            return Hyperbolic.cosh(x);
        }

        @Replace
        static double tanh(double x) {
            return Hyperbolic.tanh(x);
        }

        @Replace
        static double log(double x) {
            return Logarithms.log(x);
        }

        @Replace
        static double log10(double x) {
            return Logarithms.log10(x);
        }

        @Replace
        static double log1p(double x) {
            return Logarithms.log1p(x);
        }

        @Replace
        static double expm1(double x) {
            return Exponentials.expm1(x);
        }

        @Replace
        static double atan2(double y, double x) {
            return InverseTrigonometric.atan2(y, x);
        }

        @Replace
        static double IEEEremainder(double dividend, double divisor) {
            return Remainders.nearest(dividend, divisor);
        }
    }
}
