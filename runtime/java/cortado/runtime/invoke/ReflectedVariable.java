package cortado.runtime.invoke;

import cortado.runtime.reflect.FieldPatch;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** A {@code VarHandle} that was made at run time, and so works through reflection. */
final class ReflectedVariable extends VariableHandle {
    /** Null for the elements of an array. */
    private final FieldPatch field;
    private final boolean isReadOnly;

    /** {@code Unsafe} may write a final field, and passes a holder even for a static one. */
    ReflectedVariable(Field field, boolean isUnsafe) {
        super(field.getType(), coordinatesOf(field, isUnsafe));
        this.field = FieldPatch.of(field).original();
        isReadOnly = Modifier.isFinal(field.getModifiers()) && !isUnsafe;
    }

    ReflectedVariable(Class<?> arrayType) {
        super(arrayType.getComponentType(), arrayType, int.class);
        field = null;
        isReadOnly = false;
    }

    private static Class<?>[] coordinatesOf(Field field, boolean isUnsafe) {
        if (Modifier.isStatic(field.getModifiers())) {
            return isUnsafe ? new Class<?>[] {Object.class} : new Class<?>[0];
        }
        return new Class<?>[] {field.getDeclaringClass()};
    }

    @Override
    Object load(Object[] place) {
        return field == null ? Array.get(place[0], (Integer) place[1]) : field.read(holder(place));
    }

    @Override
    void store(Object[] place, Object value) {
        if (isReadOnly) {
            unsupportedMode();
        } else if (field == null) {
            storeElement(place[0], (Integer) place[1], value);
        } else {
            field.write(holder(place), value);
        }
    }

    private Object holder(Object[] place) {
        return Modifier.isStatic(field.field().getModifiers()) ? null : Objects.requireNonNull(place[0]);
    }

    static void storeElement(Object array, int index, Object value) {
        if (array instanceof Object[] references) {
            references[index] = value;
        } else {
            Array.set(array, index, value);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other == this || other instanceof ReflectedVariable variable && field != null && field == variable.field;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(field);
    }
}
