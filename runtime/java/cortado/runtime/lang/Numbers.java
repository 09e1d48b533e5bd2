package cortado.runtime.lang;

import cortado.runtime.link.Intrinsic;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The methods of the number classes that are Wasm instructions. */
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
}
