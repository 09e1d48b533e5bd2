package cortado.runtime.internal;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The JDK builds these on the wider word around a value, which a field here does not have. */
@Patch("jdk/internal/misc/Unsafe")
@Inline
final class UnsafeExchanges extends UnsafePatch {
    @Replace
    boolean compareAndExchangeBoolean(Object holder, long offset, boolean expected, boolean value) {
        boolean old = getBoolean(holder, offset);
        if (old == expected) {
            putBoolean(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetBoolean(Object holder, long offset, boolean expected, boolean value) {
        boolean old = compareAndExchangeBoolean(holder, offset, expected, value);
        return old == expected;
    }

    @Replace
    byte compareAndExchangeByte(Object holder, long offset, byte expected, byte value) {
        byte old = getByte(holder, offset);
        if (old == expected) {
            putByte(holder, offset, value);
        }
        return old;
    }

    @Replace
    char compareAndExchangeChar(Object holder, long offset, char expected, char value) {
        char old = getChar(holder, offset);
        if (old == expected) {
            putChar(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetChar(Object holder, long offset, char expected, char value) {
        char old = compareAndExchangeChar(holder, offset, expected, value);
        return old == expected;
    }

    @Replace
    short compareAndExchangeShort(Object holder, long offset, short expected, short value) {
        short old = getShort(holder, offset);
        if (old == expected) {
            putShort(holder, offset, value);
        }
        return old;
    }

    @Replace
    float compareAndExchangeFloat(Object holder, long offset, float expected, float value) {
        float old = getFloat(holder, offset);
        if (Float.floatToRawIntBits(old) == Float.floatToRawIntBits(expected)) {
            putFloat(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetFloat(Object holder, long offset, float expected, float value) {
        float old = compareAndExchangeFloat(holder, offset, expected, value);
        return Float.floatToRawIntBits(old) == Float.floatToRawIntBits(expected);
    }

    @Replace
    double compareAndExchangeDouble(Object holder, long offset, double expected, double value) {
        double old = getDouble(holder, offset);
        if (Double.doubleToRawLongBits(old) == Double.doubleToRawLongBits(expected)) {
            putDouble(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetDouble(Object holder, long offset, double expected, double value) {
        double old = compareAndExchangeDouble(holder, offset, expected, value);
        return Double.doubleToRawLongBits(old) == Double.doubleToRawLongBits(expected);
    }
}
