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
        checkHolder(holder);
        if (isReadOnly) {
            throw new IllegalAccessException(refusal(value));
        }
        if (!Widening.fits(value, target.field().getType())) {
            throw new IllegalArgumentException(refusal(value));
        }
        target.write(holder, value);
    }

    private void checkHolder(Object holder) {
        Field field = target.field();
        if (!Modifier.isStatic(field.getModifiers())
                && !field.getDeclaringClass().isInstance(Objects.requireNonNull(holder))) {
            throw new IllegalArgumentException(refusal(holder));
        }
    }

    @Cold
    private String refusal(Object value) {
        Field field = target.field();
        String kind = Modifier.toString(field.getModifiers() & (Modifier.STATIC | Modifier.FINAL));
        return "Can not set " + (kind.isEmpty() ? "" : kind + " ") + field.getType().getName() + " field "
                + field.getDeclaringClass().getName() + "." + field.getName() + " to "
                + (value == null ? "null value" : value.getClass().getName());
    }

    private Object getPrimitive(Object holder) {
        if (!target.field().getType().isPrimitive()) {
            throw new IllegalArgumentException("the field " + target.field().getName() + " is not primitive");
        }
        return get(holder);
    }

    private void setPrimitive(Object holder, Object value) throws IllegalAccessException {
        if (!target.field().getType().isPrimitive()) {
            throw new IllegalArgumentException(refusal(value));
        }
        set(holder, value);
    }

    public boolean getBoolean(Object holder) {
        return Widening.toBoolean(getPrimitive(holder));
    }

    public void setBoolean(Object holder, boolean value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public byte getByte(Object holder) {
        return Widening.toByte(getPrimitive(holder));
    }

    public void setByte(Object holder, byte value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public char getChar(Object holder) {
        return Widening.toChar(getPrimitive(holder));
    }

    public void setChar(Object holder, char value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public short getShort(Object holder) {
        return Widening.toShort(getPrimitive(holder));
    }

    public void setShort(Object holder, short value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public int getInt(Object holder) {
        return Widening.toInt(getPrimitive(holder));
    }

    public void setInt(Object holder, int value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public long getLong(Object holder) {
        return Widening.toLong(getPrimitive(holder));
    }

    public void setLong(Object holder, long value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public float getFloat(Object holder) {
        return Widening.toFloat(getPrimitive(holder));
    }

    public void setFloat(Object holder, float value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }

    public double getDouble(Object holder) {
        return Widening.toDouble(getPrimitive(holder));
    }

    public void setDouble(Object holder, double value) throws IllegalAccessException {
        setPrimitive(holder, value);
    }
}
