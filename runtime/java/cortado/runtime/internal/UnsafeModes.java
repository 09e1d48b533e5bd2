package cortado.runtime.internal;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/**
 * With one thread and no alignment to mind, the other ways in which {@code Unsafe} reads and writes are the plain one.
 */
@Patch("jdk/internal/misc/Unsafe")
@Inline
final class UnsafeModes extends UnsafePatch {
    @Replace
    Object getReferenceVolatile(Object holder, long offset) {
        return getReference(holder, offset);
    }

    @Replace
    void putReferenceVolatile(Object holder, long offset, Object value) {
        putReference(holder, offset, value);
    }

    @Replace
    Object compareAndExchangeReference(Object holder, long offset, Object expected, Object value) {
        Object old = getReference(holder, offset);
        if (old == expected) {
            putReference(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetReference(Object holder, long offset, Object expected, Object value) {
        if (getReference(holder, offset) != expected) {
            return false;
        }
        putReference(holder, offset, value);
        return true;
    }

    @Replace
    boolean getBooleanVolatile(Object holder, long offset) {
        return getBoolean(holder, offset);
    }

    @Replace
    void putBooleanVolatile(Object holder, long offset, boolean value) {
        putBoolean(holder, offset, value);
    }

    @Replace
    byte getByteVolatile(Object holder, long offset) {
        return getByte(holder, offset);
    }

    @Replace
    void putByteVolatile(Object holder, long offset, byte value) {
        putByte(holder, offset, value);
    }

    @Replace
    char getCharVolatile(Object holder, long offset) {
        return getChar(holder, offset);
    }

    @Replace
    void putCharVolatile(Object holder, long offset, char value) {
        putChar(holder, offset, value);
    }

    @Replace
    char getCharUnaligned(Object holder, long offset) {
        return getChar(holder, offset);
    }

    @Replace
    void putCharUnaligned(Object holder, long offset, char value) {
        putChar(holder, offset, value);
    }

    @Replace
    short getShortVolatile(Object holder, long offset) {
        return getShort(holder, offset);
    }

    @Replace
    void putShortVolatile(Object holder, long offset, short value) {
        putShort(holder, offset, value);
    }

    @Replace
    short getShortUnaligned(Object holder, long offset) {
        return getShort(holder, offset);
    }

    @Replace
    void putShortUnaligned(Object holder, long offset, short value) {
        putShort(holder, offset, value);
    }

    @Replace
    int getIntVolatile(Object holder, long offset) {
        return getInt(holder, offset);
    }

    @Replace
    void putIntVolatile(Object holder, long offset, int value) {
        putInt(holder, offset, value);
    }

    @Replace
    int getIntUnaligned(Object holder, long offset) {
        return getInt(holder, offset);
    }

    @Replace
    void putIntUnaligned(Object holder, long offset, int value) {
        putInt(holder, offset, value);
    }

    @Replace
    int compareAndExchangeInt(Object holder, long offset, int expected, int value) {
        int old = getInt(holder, offset);
        if (old == expected) {
            putInt(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetInt(Object holder, long offset, int expected, int value) {
        if (getInt(holder, offset) != expected) {
            return false;
        }
        putInt(holder, offset, value);
        return true;
    }

    @Replace
    long getLongVolatile(Object holder, long offset) {
        return getLong(holder, offset);
    }

    @Replace
    void putLongVolatile(Object holder, long offset, long value) {
        putLong(holder, offset, value);
    }

    @Replace
    long getLongUnaligned(Object holder, long offset) {
        return getLong(holder, offset);
    }

    @Replace
    void putLongUnaligned(Object holder, long offset, long value) {
        putLong(holder, offset, value);
    }

    @Replace
    long compareAndExchangeLong(Object holder, long offset, long expected, long value) {
        long old = getLong(holder, offset);
        if (old == expected) {
            putLong(holder, offset, value);
        }
        return old;
    }

    @Replace
    boolean compareAndSetLong(Object holder, long offset, long expected, long value) {
        if (getLong(holder, offset) != expected) {
            return false;
        }
        putLong(holder, offset, value);
        return true;
    }

    @Replace
    float getFloatVolatile(Object holder, long offset) {
        return getFloat(holder, offset);
    }

    @Replace
    void putFloatVolatile(Object holder, long offset, float value) {
        putFloat(holder, offset, value);
    }

    @Replace
    double getDoubleVolatile(Object holder, long offset) {
        return getDouble(holder, offset);
    }

    @Replace
    void putDoubleVolatile(Object holder, long offset, double value) {
        putDouble(holder, offset, value);
    }
}
