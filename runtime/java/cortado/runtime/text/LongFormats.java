package cortado.runtime.text;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.FieldPosition;
import java.util.Objects;

/**
 * Formats a long with a {@code DecimalFormat}. The JDK turns to {@code BigInteger} if the product with the format's
 * multiplier overflows, which would link that class into every program that formats a number or a date.
 */
final class LongFormats {
    /** The digits of the largest multiplier. */
    private static final int MULTIPLIER_DIGITS = 10;

    private LongFormats() {}

    /** The decimal digits of the product's magnitude, with leading zeros. */
    static String product(long number, int multiplier) {
        char[] digits = new char[Long.toString(number).length() + MULTIPLIER_DIGITS];
        long rest = number;
        long carry = 0;
        for (int i = digits.length - 1; i >= 0; i--, rest /= 10) {
            carry += Math.abs(rest % 10 * multiplier);
            digits[i] = (char) ('0' + carry % 10);
            carry /= 10;
        }
        return new String(digits);
    }

    @Patch("java/text/DecimalFormat")
    static final class DecimalFormatPatch {
        @Alias
        private Digits digitList;

        @Alias
        private int multiplier;

        @Alias
        private boolean useExponentialNotation;

        @Replace
        @Jdk(until = 23)
        StringBuffer format(long number, StringBuffer text, Fields fields) {
            DigitCounts counts = (DigitCounts) (Object) this;
            synchronized (digitList) {
                return subformat(text, fields, setDigits(number, counts), true, counts.maximumIntegerDigits,
                        counts.minimumIntegerDigits, counts.maximumFractionDigits, counts.minimumFractionDigits);
            }
        }

        @Replace
        @Jdk(since = 24)
        Text format(long number, Text text, Fields fields) {
            DigitCounts counts = (DigitCounts) (Object) this;
            synchronized (digitList) {
                return subformat(text, fields, setDigits(number, counts), true, counts.maximumIntegerDigits,
                        counts.minimumIntegerDigits, counts.maximumFractionDigits, counts.minimumFractionDigits);
            }
        }

        /** Says whether the product is negative. */
        private boolean setDigits(long number, DigitCounts counts) {
            boolean isNegative = Long.signum(number) * Integer.signum(multiplier) < 0;
            // Zero stands for no limit.
            int precision = useExponentialNotation ? counts.maximumIntegerDigits + counts.maximumFractionDigits : 0;
            long factor = Math.abs((long) multiplier);
            if (factor == 0 || number != Long.MIN_VALUE && Math.abs(number) <= Long.MAX_VALUE / factor) {
                digitList.set(isNegative, Math.abs(number) * factor, precision);
            } else {
                String digits = product(number, multiplier);
                digitList.extendDigits(digits.length());
                digitList.set(isNegative, digits, false, true, precision, precision == 0);
            }
            return isNegative;
        }

        @Alias
        @Jdk(until = 23)
        private native StringBuffer subformat(StringBuffer text, Fields fields, boolean isNegative, boolean isInteger,
                int maxInteger, int minInteger, int maxFraction, int minFraction);

        @Alias
        @Jdk(since = 24)
        private native Text subformat(Text text, Fields fields, boolean isNegative, boolean isInteger,
                int maxInteger, int minInteger, int maxFraction, int minFraction);
    }

    /** The analysis cannot tell that an arm of a pattern switch never sees null, and these would make big numbers. */
    @Patch("java/text/DecimalFormat")
    @Jdk(since = 24)
    static final class BigNumbersPatch {
        @Replace
        private Text format(BigInteger number, Text text, FieldPosition position) {
            return formatInteger(Objects.requireNonNull(number), text, position);
        }

        @Original("format")
        private native Text formatInteger(BigInteger number, Text text, FieldPosition position);

        @Replace
        private Text format(BigDecimal number, Text text, FieldPosition position) {
            return formatDecimal(Objects.requireNonNull(number), text, position);
        }

        @Original("format")
        private native Text formatDecimal(BigDecimal number, Text text, FieldPosition position);
    }

    /** The limits for longs and doubles. {@code DecimalFormat} has wider ones of the same names for big numbers. */
    @Patch("java/text/NumberFormat")
    static final class DigitCounts {
        @Alias
        int maximumIntegerDigits;

        @Alias
        int minimumIntegerDigits;

        @Alias
        int maximumFractionDigits;

        @Alias
        int minimumFractionDigits;
    }

    @Patch("java/text/DigitList")
    static final class Digits {
        @Alias
        native void set(boolean isNegative, long magnitude, int precision);

        @Alias
        native void set(boolean isNegative, String digits, boolean isRoundedUp, boolean isExact, int limit,
                boolean isFixedPoint);

        @Alias
        native void extendDigits(int capacity);
    }

    @Patch("java/text/Format$FieldDelegate")
    interface Fields {}

    @Patch("java/text/Format$StringBuf")
    @Jdk(since = 24)
    interface Text {}
}
