package cortado.runtime.internal;

import cortado.runtime.Unsupported;
import cortado.runtime.invoke.VariableHandle;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import cortado.runtime.reflect.Exposure;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;

/**
 * {@code Unsafe} on the Java heap. The offset of a field is an index into a table of {@code VarHandle}s, and that of
 * an array element counts bytes as usual. All its methods are inlined, so a constant offset becomes a plain access.
 */
@Patch("jdk/internal/misc/Unsafe")
@Inline
public class UnsafePatch {
    UnsafePatch() {}

    @Alias
    public static native UnsafePatch getUnsafe();

    @Replace
    private int arrayBaseOffset0(Class<?> arrayType) {
        return ArrayMemory.BASE;
    }

    @Replace
    private int arrayIndexScale0(Class<?> arrayType) {
        return ArrayMemory.scaleOf(arrayType.getComponentType());
    }

    @Replace
    public long objectFieldOffset(Class<?> holder, String name) {
        return FieldOffsets.of(holder, name);
    }

    @Replace
    long objectFieldOffset(Field field) {
        return FieldOffsets.of(VariableHandle.ofField(field, true));
    }

    @Replace
    long staticFieldOffset(Field field) {
        return objectFieldOffset(field);
    }

    @Replace
    Object staticFieldBase(Field field) {
        return field.getDeclaringClass();
    }

    @Replace
    Class<?> defineClass0(String name, byte[] bytes, int offset, int length, ClassLoader in, ProtectionDomain domain) {
        throw Unsupported.definingClasses();
    }

    @Replace
    void ensureClassInitialized(Class<?> type) {
        Classes.initialize(type);
    }

    @Replace
    Object allocateInstance(Class<?> type) throws InstantiationException {
        return Exposure.allocate(type);
    }

    @Replace
    Object allocateUninitializedArray(Class<?> component, int length) {
        return component == byte.class ? new byte[length] : java.lang.reflect.Array.newInstance(component, length);
    }

    @Replace
    void throwException(Throwable exception) throws Throwable {
        throw exception;
    }

    @Replace
    void fullFence() {}

    @Replace
    void loadFence() {}

    @Replace
    void storeFence() {}

    @Replace
    void park(boolean isAbsolute, long time) {
        Parking.park(isAbsolute, time);
    }

    @Replace
    void unpark(Object thread) {
        Parking.unpark(thread);
    }

    @Replace
    void copyMemory(Object source, long from, Object target, long to, long bytes) {
        ArrayMemory.copy(source, from, target, to, bytes, 1);
    }

    @Replace
    void copySwapMemory(Object source, long from, Object target, long to, long bytes, long elementSize) {
        ArrayMemory.copy(source, from, target, to, bytes, (int) elementSize);
    }

    @Replace
    void setMemory(Object array, long offset, long bytes, byte value) {
        ArrayMemory.fill(array, offset, bytes, value);
    }

    @Replace
    public Object getReference(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? FieldOffsets.at(offset).get(holder)
                : ((Object[]) holder)[ArrayMemory.referenceIndex(offset)];
    }

    @Replace
    void putReference(Object holder, long offset, Object value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset).set(holder, value);
        } else {
            ((Object[]) holder)[ArrayMemory.referenceIndex(offset)] = value;
        }
    }

    @Replace
    boolean getBoolean(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (boolean) FieldOffsets.at(offset, boolean.class).get(holder)
                : ArrayMemory.load(holder, offset, 1) != 0;
    }

    @Replace
    void putBoolean(Object holder, long offset, boolean value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, boolean.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 1, value ? 1 : 0);
        }
    }

    @Replace
    byte getByte(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (byte) FieldOffsets.at(offset, byte.class).get(holder)
                : (byte) ArrayMemory.load(holder, offset, 1);
    }

    @Replace
    void putByte(Object holder, long offset, byte value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, byte.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 1, value);
        }
    }

    @Replace
    char getChar(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (char) FieldOffsets.at(offset, char.class).get(holder)
                : (char) ArrayMemory.load(holder, offset, 2);
    }

    @Replace
    void putChar(Object holder, long offset, char value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, char.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 2, value);
        }
    }

    @Replace
    short getShort(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (short) FieldOffsets.at(offset, short.class).get(holder)
                : (short) ArrayMemory.load(holder, offset, 2);
    }

    @Replace
    void putShort(Object holder, long offset, short value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, short.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 2, value);
        }
    }

    @Replace
    int getInt(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (int) FieldOffsets.at(offset, int.class).get(holder)
                : (int) ArrayMemory.load(holder, offset, 4);
    }

    @Replace
    void putInt(Object holder, long offset, int value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, int.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 4, value);
        }
    }

    @Replace
    long getLong(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (long) FieldOffsets.at(offset, long.class).get(holder)
                : ArrayMemory.load(holder, offset, 8);
    }

    @Replace
    void putLong(Object holder, long offset, long value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, long.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 8, value);
        }
    }

    @Replace
    float getFloat(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (float) FieldOffsets.at(offset, float.class).get(holder)
                : Float.intBitsToFloat((int) ArrayMemory.load(holder, offset, 4));
    }

    @Replace
    void putFloat(Object holder, long offset, float value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, float.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 4, Float.floatToRawIntBits(value));
        }
    }

    @Replace
    double getDouble(Object holder, long offset) {
        return FieldOffsets.isField(holder, offset)
                ? (double) FieldOffsets.at(offset, double.class).get(holder)
                : Double.longBitsToDouble(ArrayMemory.load(holder, offset, 8));
    }

    @Replace
    void putDouble(Object holder, long offset, double value) {
        if (FieldOffsets.isField(holder, offset)) {
            FieldOffsets.at(offset, double.class).set(holder, value);
        } else {
            ArrayMemory.store(holder, offset, 8, Double.doubleToRawLongBits(value));
        }
    }
}
