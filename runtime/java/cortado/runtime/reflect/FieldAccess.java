package cortado.runtime.reflect;

import cortado.runtime.link.Cold;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** The checks and conversions of {@code Field}'s getters and setters. */
final class FieldAccess implements FieldAccessContract {
    private final FieldPatch target;
    private final boolean isReadOnly;

    FieldAccess(FieldPatch target, boolean isReadOnly) {
        this.target = target;
        this.isReadOnly = isReadOnly;
    }

    @Override
    public Object get(Object holder) {
        checkHolder(holder);
        return target.read(holder);
    }

    @Override
    public void set(Object holder, Object value) throws IllegalAccessException {
        set(holder, value, null);
    }

    /** {@code primitive} is the type that the value had before it was boxed here, if it was. */
    private void set(Object holder, Object value, Class<?> primitive) throws IllegalAccessException {
        checkHolder(holder);
        if (isReadOnly) {
            throw new IllegalAccessException(refusal(value, primitive));
        }
        Class<?> type = target.field().getType();
        if (primitive != null && !type.isPrimitive() || !Widening.fits(value, type)) {
            throw new IllegalArgumentException(refusal(value, primitive));
        }
        target.write(holder, value);
    }

    private void checkHolder(Object holder) {
        Field field = target.field();
        if (!Modifier.isStatic(field.getModifiers())
                && !field.getDeclaringClass().isInstance(Objects.requireNonNull(holder))) {
            throw new IllegalArgumentException(refusal(holder, null));
        }
    }

    @Cold
    private String refusal(Object value, Class<?> primitive) {
        String given = primitive != null ? "(" + primitive.getName() + ")" + value
                : value == null ? "null value" : value.getClass().getName();
        Field field = target.field();
        String kind = Modifier.toString(field.getModifiers() & (Modifier.STATIC | Modifier.FINAL));
        return "Can not set " + (kind.isEmpty() ? "" : kind + " ") + field.getType().getName() + " field "
                + field.getDeclaringClass().getName() + "." + field.getName() + " to " + given;
    }

    private Object get(Object holder, Class<?> primitive) {
        Field field = target.field();
        Object value = get(holder);
        if (!field.getType().isPrimitive() || !Widening.fits(value, primitive)) {
            throw new IllegalArgumentException("Attempt to get " + field.getType().getName() + " field \""
                    + field.getDeclaringClass().getName() + "." + field.getName()
                    + "\" with illegal data type conversion to " + primitive.getName());
        }
        return value;
    }

    public boolean getBoolean(Object holder) {
        return Widening.toBoolean(get(holder, boolean.class));
    }

    public void setBoolean(Object holder, boolean value) throws IllegalAccessException {
        set(holder, value, boolean.class);
    }

    public byte getByte(Object holder) {
        return Widening.toByte(get(holder, byte.class));
    }

    public void setByte(Object holder, byte value) throws IllegalAccessException {
        set(holder, value, byte.class);
    }

    public char getChar(Object holder) {
        return Widening.toChar(get(holder, char.class));
    }

    public void setChar(Object holder, char value) throws IllegalAccessException {
        set(holder, value, char.class);
    }

    public short getShort(Object holder) {
        return Widening.toShort(get(holder, short.class));
    }

    public void setShort(Object holder, short value) throws IllegalAccessException {
        set(holder, value, short.class);
    }

    public int getInt(Object holder) {
        return Widening.toInt(get(holder, int.class));
    }

    public void setInt(Object holder, int value) throws IllegalAccessException {
        set(holder, value, int.class);
    }

    public long getLong(Object holder) {
        return Widening.toLong(get(holder, long.class));
    }

    public void setLong(Object holder, long value) throws IllegalAccessException {
        set(holder, value, long.class);
    }

    public float getFloat(Object holder) {
        return Widening.toFloat(get(holder, float.class));
    }

    public void setFloat(Object holder, float value) throws IllegalAccessException {
        set(holder, value, float.class);
    }

    public double getDouble(Object holder) {
        return Widening.toDouble(get(holder, double.class));
    }

    public void setDouble(Object holder, double value) throws IllegalAccessException {
        set(holder, value, double.class);
    }
}
