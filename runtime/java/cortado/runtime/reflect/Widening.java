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

    /** Whether reflection takes this value for a variable of this type. */
    public static boolean fits(Object value, Class<?> type) {
        return type.isPrimitive() ? widens(value, type) : value == null || type.isInstance(value);
    }

    private static boolean widens(Object value, Class<?> type) {
        if (type == int.class) {
            return value instanceof Integer || value instanceof Character || widens(value, short.class);
        }
        if (type == long.class) {
            return value instanceof Long || widens(value, int.class);
        }
        if (type == double.class) {
            return value instanceof Double || widens(value, float.class);
        }
        if (type == float.class) {
            return value instanceof Float || widens(value, long.class);
        }
        if (type == short.class) {
            return value instanceof Short || value instanceof Byte;
        }
        return type == boolean.class ? value instanceof Boolean
                : type == char.class ? value instanceof Character : type == byte.class && value instanceof Byte;
    }

    static IllegalArgumentException mismatch() {
        return new IllegalArgumentException("argument type mismatch");
    }
}
