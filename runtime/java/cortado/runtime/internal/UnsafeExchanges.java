package cortado.runtime.internal;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** The JDK builds these on the wider word around a value, which a field here does not have. */
@Patch("jdk/internal/misc/Unsafe")
@Inline
final class UnsafeExchanges {
    @Replace
    boolean compareAndExchangeBoolean(Object holder, long offset, boolean expected, boolean value) {
        UnsafeModes plain = (UnsafeModes) (Object) this;
        boolean old = plain.getBoolean(holder, offset);
        if (old == expected) {
            plain.putBoolean(holder, offset, value);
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
        UnsafeModes plain = (UnsafeModes) (Object) this;
        byte old = plain.getByte(holder, offset);
        if (old == expected) {
            plain.putByte(holder, offset, value);
        }
        return old;
    }

    @Replace
    char compareAndExchangeChar(Object holder, long offset, char expected, char value) {
        UnsafeModes plain = (UnsafeModes) (Object) this;
        char old = plain.getChar(holder, offset);
        if (old == expected) {
            plain.putChar(holder, offset, value);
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
        UnsafeModes plain = (UnsafeModes) (Object) this;
        short old = plain.getShort(holder, offset);
        if (old == expected) {
            plain.putShort(holder, offset, value);
        }
        return old;
    }

    @Replace
    float compareAndExchangeFloat(Object holder, long offset, float expected, float value) {
        UnsafeModes plain = (UnsafeModes) (Object) this;
        float old = plain.getFloat(holder, offset);
        if (Float.floatToRawIntBits(old) == Float.floatToRawIntBits(expected)) {
            plain.putFloat(holder, offset, value);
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
        UnsafeModes plain = (UnsafeModes) (Object) this;
        double old = plain.getDouble(holder, offset);
        if (Double.doubleToRawLongBits(old) == Double.doubleToRawLongBits(expected)) {
            plain.putDouble(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetDouble(Object holder, long offset, double expected, double value) {
        double old = compareAndExchangeDouble(holder, offset, expected, value);
        return Double.doubleToRawLongBits(old) == Double.doubleToRawLongBits(expected);
    }
}
