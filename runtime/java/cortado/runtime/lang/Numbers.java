package cortado.runtime.lang;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Intrinsic;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;

/** The methods of the number classes that are Wasm instructions, or that would cost too much. */
final class Numbers {
    private Numbers() {}

    @Patch("java/lang/Double")
    static final class DoublePatch {
        @Replace
        @Intrinsic("reinterpret")
        static native long doubleToRawLongBits(double value);

        @Replace
        @Intrinsic("reinterpret")
        static native double longBitsToDouble(long bits);

        /** The JDK's uses a regular expression, and {@code Formatter} would link that for every program. */
        @Replace
        static String toHexString(double value) {
            if (!Double.isFinite(value)) {
                return Double.toString(value);
            }
            long bits = doubleToRawLongBits(value);
            int exponent = (int) (bits >>> 52) & 0x7ff;
            StringBuilder text =
                    new StringBuilder().append(bits < 0 ? "-0x" : "0x").append(exponent == 0 ? "0." : "1.");
            long fraction = bits << 12;
            do {
                text.append(Character.forDigit((int) (fraction >>> 60), 16));
                fraction <<= 4;
            } while (fraction != 0);
            return text.append('p').append(value == 0 ? 0 : Math.max(exponent, 1) - 1023).toString();
        }
    }

    @Patch("java/lang/Float")
    static final class FloatPatch {
        @Replace
        @Intrinsic("reinterpret")
        static native int floatToRawIntBits(float value);

        @Replace
        @Intrinsic("reinterpret")
        static native float intBitsToFloat(int bits);
    }

    @Patch("java/lang/Integer")
    static final class IntegerPatch {
        @Replace
        @Intrinsic("leadingZeros")
        static native int numberOfLeadingZeros(int value);

        @Replace
        @Intrinsic("trailingZeros")
        static native int numberOfTrailingZeros(int value);

        @Replace
        @Intrinsic("bitCount")
        static native int bitCount(int value);

        @Replace
        @Intrinsic("rotateLeft")
        static native int rotateLeft(int value, int distance);

        @Replace
        static int reverseBytes(int value) {
            return rotateLeft(value & 0xff00_ff00, 8) | rotateLeft(value & 0x00ff_00ff, 24);
        }

        @Replace
        @Intrinsic("divideUnsigned")
        static native int divideUnsigned(int dividend, int divisor);

        @Replace
        @Intrinsic("remainderUnsigned")
        static native int remainderUnsigned(int dividend, int divisor);
    }

    @Patch("java/lang/Long")
    static final class LongPatch {
        @Replace
        @Intrinsic("leadingZeros")
        static native int numberOfLeadingZeros(long value);

        @Replace
        @Intrinsic("trailingZeros")
        static native int numberOfTrailingZeros(long value);

        @Replace
        @Intrinsic("bitCount")
        static native int bitCount(long value);

        @Replace
        @Intrinsic("rotateLeft")
        static native long rotateLeft(long value, int distance);

        @Replace
        @Intrinsic("divideUnsigned")
        static native long divideUnsigned(long dividend, long divisor);

        @Replace
        @Intrinsic("remainderUnsigned")
        static native long remainderUnsigned(long dividend, long divisor);
    }

    @Patch("java/math/BigInteger")
    static final class BigIntegerPatch {
        /** Numbers this large are quicker to compute at start-up than at build time. */
        @Alias
        @RunTimeOnly
        private native BigIntegerPatch squareKaratsuba();
    }
}
