package cortado.runtime.reflect;

/** Unboxes and widens a value as reflection does (JLS 5.1.2), or throws {@code IllegalArgumentException}. */
public final class Widening {
    private Widening() {}

    public static boolean toBoolean(Object value) {
        if (value instanceof Boolean exact) {
            return exact;
        }
        throw mismatch();
    }

    public static char toChar(Object value) {
        if (value instanceof Character exact) {
            return exact;
        }
        throw mismatch();
    }

    public static byte toByte(Object value) {
        if (value instanceof Byte exact) {
            return exact;
        }
        throw mismatch();
    }

    public static short toShort(Object value) {
        return value instanceof Short exact ? exact.shortValue() : toByte(value);
    }

    public static int toInt(Object value) {
        if (value instanceof Character character) {
            return character;
        }
        return value instanceof Integer exact ? exact.intValue() : toShort(value);
    }

    public static long toLong(Object value) {
        return value instanceof Long exact ? exact.longValue() : toInt(value);
    }

    public static float toFloat(Object value) {
        return value instanceof Float exact ? exact.floatValue() : toLong(value);
    }

    public static double toDouble(Object value) {
        if (value instanceof Float narrow) {
            return narrow;
        }
        return value instanceof Double exact ? exact.doubleValue() : toLong(value);
    }

    private static IllegalArgumentException mismatch() {
        return new IllegalArgumentException("argument type mismatch");
    }
}
