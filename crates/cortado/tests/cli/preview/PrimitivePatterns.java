/** Switches on primitive types and constants, which need {@code --enable-preview}. */
public class PrimitivePatterns {
    static String narrowest(double value) {
        return switch (value) {
            case 0.5 -> "half";
            case byte b -> "byte " + b;
            case char c -> "char " + (int) c;
            case int i -> "int " + i;
            case long l -> "long " + l;
            case float f -> "float " + f;
            case double d -> "double " + d;
        };
    }

    static String narrowest(long value) {
        return switch (value) {
            case 7L -> "seven";
            case short s -> "short " + s;
            case float f -> "float " + f;
            case double d -> "double " + d;
            case Long l -> "long " + l;
        };
    }

    static String unboxed(Object value) {
        return switch (value) {
            case int i when i > 0 -> "positive";
            case char c -> "char " + c;
            case boolean truth -> switch (truth) {
                case true -> "yes";
                case false -> "no";
            };
            case Float real -> switch (real) {
                case -0f -> "negative zero";
                case double wide -> "widened " + wide;
            };
            default -> "other";
        };
    }

    public static void main(String[] args) {
        for (double value : new double[] {0.5, 0, -0.0, 200, -200, 1e10, 0x1p63, -0x1p63, 0.25, 0.1, Double.NaN}) {
            System.out.println(narrowest(value));
        }
        for (long value : new long[] {7, -9, 1 << 24, (1 << 24) + 1, (1L << 53) + 1, Long.MAX_VALUE, Long.MIN_VALUE}) {
            System.out.println(narrowest(value));
        }
        for (Object value : new Object[] {1, -1, 1L, 'c', true, false, -0f, 0f, "text"}) {
            System.out.println(unboxed(value));
        }
    }
}
