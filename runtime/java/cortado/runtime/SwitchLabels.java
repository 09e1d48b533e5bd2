package cortado.runtime;

import cortado.runtime.link.Inline;

/** Matches the constant and primitive labels of pattern switches. Compiled code calls these. */
@Inline
final class SwitchLabels {
    private SwitchLabels() {}

    static boolean isNumber(Object target, int label) {
        return target instanceof Number number
                ? number.intValue() == label
                : target instanceof Character c && c == label;
    }

    static boolean isLong(Object target, long label) {
        return target instanceof Long value && value == label;
    }

    static boolean isFloat(Object target, float label) {
        return target instanceof Float value && Float.compare(value, label) == 0;
    }

    static boolean isDouble(Object target, double label) {
        return target instanceof Double value && Double.compare(value, label) == 0;
    }

    static boolean isBoolean(Object target, boolean label) {
        return target instanceof Boolean value && value == label;
    }

    /** Whether a boxed number or character keeps its value in the numeric type with this descriptor. */
    static boolean convertsExactly(Object target, char type) {
        if (target instanceof Float || target instanceof Double) {
            double value = ((Number) target).doubleValue();
            if (type == 'F' || type == 'D') {
                return type == 'D' || Double.compare((float) value, value) == 0;
            }
            return isSameNumber((long) value, value) && fits((long) value, type);
        }
        return fits(target instanceof Character c ? c : ((Number) target).longValue(), type);
    }

    private static boolean fits(long value, char type) {
        return switch (type) {
            case 'B' -> value == (byte) value;
            case 'C' -> value == (char) value;
            case 'S' -> value == (short) value;
            case 'I' -> value == (int) value;
            case 'F' -> isSameNumber(value, (float) value);
            case 'D' -> isSameNumber(value, (double) value);
            default -> true;
        };
    }

    /** The largest long has no exact double, but the casts both ways would hide that. Negative zero is no long. */
    private static boolean isSameNumber(long whole, double real) {
        return whole != Long.MAX_VALUE && whole == (long) real && Double.compare(whole, real) == 0;
    }

    static boolean isText(Object target, String label) {
        return label.equals(target);
    }

    static boolean isConstant(Object target, String name) {
        return target instanceof Enum<?> constant && name.equals(constant.name());
    }
}
