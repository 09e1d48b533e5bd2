package cortado.runtime.lang;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.reflect.Widening;

/** The natives of {@code java.lang.reflect.Array} that read and write elements. */
@Patch("java/lang/reflect/Array")
final class ArrayElements {
    @Replace
    static Object get(Object array, int index) {
        if (array instanceof Object[] typed) {
            return typed[index];
        } else if (array instanceof boolean[] typed) {
            return typed[index];
        } else if (array instanceof byte[] typed) {
            return typed[index];
        } else if (array instanceof char[] typed) {
            return typed[index];
        } else if (array instanceof short[] typed) {
            return typed[index];
        } else if (array instanceof int[] typed) {
            return typed[index];
        } else if (array instanceof long[] typed) {
            return typed[index];
        } else if (array instanceof float[] typed) {
            return typed[index];
        } else if (array instanceof double[] typed) {
            return typed[index];
        }
        throw notAnArray(array);
    }

    @Replace
    static void set(Object array, int index, Object value) {
        if (array instanceof Object[] typed) {
            if (value != null && !typed.getClass().getComponentType().isInstance(value)) {
                throw new IllegalArgumentException("array element type mismatch");
            }
            typed[index] = value;
        } else {
            setPrimitive(array, index, value);
        }
    }

    private static void setPrimitive(Object array, int index, Object value) {
        if (array instanceof boolean[] typed) {
            typed[index] = Widening.toBoolean(value);
        } else if (array instanceof byte[] typed) {
            typed[index] = Widening.toByte(value);
        } else if (array instanceof char[] typed) {
            typed[index] = Widening.toChar(value);
        } else if (array instanceof short[] typed) {
            typed[index] = Widening.toShort(value);
        } else if (array instanceof int[] typed) {
            typed[index] = Widening.toInt(value);
        } else if (array instanceof long[] typed) {
            typed[index] = Widening.toLong(value);
        } else if (array instanceof float[] typed) {
            typed[index] = Widening.toFloat(value);
        } else if (array instanceof double[] typed) {
            typed[index] = Widening.toDouble(value);
        } else {
            throw notAnArray(array);
        }
    }

    private static Object getPrimitive(Object array, int index) {
        if (array instanceof Object[]) {
            throw notAnArray(array);
        }
        return get(array, index);
    }

    private static IllegalArgumentException notAnArray(Object array) {
        String problem = array.getClass().isArray() ? "an array of primitive type" : "an array";
        return new IllegalArgumentException("Argument is not " + problem);
    }

    @Replace
    static boolean getBoolean(Object array, int index) {
        return Widening.toBoolean(getPrimitive(array, index));
    }

    @Replace
    static void setBoolean(Object array, int index, boolean value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static byte getByte(Object array, int index) {
        return Widening.toByte(getPrimitive(array, index));
    }

    @Replace
    static void setByte(Object array, int index, byte value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static char getChar(Object array, int index) {
        return Widening.toChar(getPrimitive(array, index));
    }

    @Replace
    static void setChar(Object array, int index, char value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static short getShort(Object array, int index) {
        return Widening.toShort(getPrimitive(array, index));
    }

    @Replace
    static void setShort(Object array, int index, short value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static int getInt(Object array, int index) {
        return Widening.toInt(getPrimitive(array, index));
    }

    @Replace
    static void setInt(Object array, int index, int value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static long getLong(Object array, int index) {
        return Widening.toLong(getPrimitive(array, index));
    }

    @Replace
    static void setLong(Object array, int index, long value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static float getFloat(Object array, int index) {
        return Widening.toFloat(getPrimitive(array, index));
    }

    @Replace
    static void setFloat(Object array, int index, float value) {
        setPrimitive(array, index, value);
    }

    @Replace
    static double getDouble(Object array, int index) {
        return Widening.toDouble(getPrimitive(array, index));
    }

    @Replace
    static void setDouble(Object array, int index, double value) {
        setPrimitive(array, index, value);
    }
}
