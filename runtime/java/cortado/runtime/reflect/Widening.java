package cortado.runtime.reflect;

/** Unboxes and widens a value as reflection does (JLS 5.1.2), or throws {@code IllegalArgumentException}. */
public final class Widening {
    /** The initials of the numeric types, each of which widens to those after it. */
    private static final String WIDTHS = "bsilfd";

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

    /** Whether reflection takes this value for a variable of this type. */
    public static boolean fits(Object value, Class<?> type) {
        if (!type.isPrimitive()) {
            return value == null || type.isInstance(value);
        }
        if (value instanceof Boolean || type == boolean.class) {
            return value instanceof Boolean && type == boolean.class;
        }
        if (value instanceof Character || type == char.class) {
            return value instanceof Character && type != byte.class && type != short.class;
        }
        return width(value) <= WIDTHS.indexOf(type.getName().charAt(0));
    }

    private static int width(Object value) {
        if (value instanceof Integer || value instanceof Long) {
            return value instanceof Integer ? 2 : 3;
        }
        if (value instanceof Float || value instanceof Double) {
            return value instanceof Float ? 4 : 5;
        }
        return value instanceof Byte ? 0 : value instanceof Short ? 1 : WIDTHS.length();
    }

    static IllegalArgumentException mismatch() {
        return new IllegalArgumentException("argument type mismatch");
    }
}
