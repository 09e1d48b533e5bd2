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

    /** {@code Unsafe} may write a final field, and passes a holder even for a static one. */
    ReflectedVariable(Class<?> holder, Field field, boolean isUnsafe) {
        super(field.getType(), Modifier.isFinal(field.getModifiers()) && !isUnsafe,
                coordinatesOf(holder, field, isUnsafe));
        this.field = FieldPatch.of(field).original();
    }

    ReflectedVariable(Class<?> arrayType) {
        super(arrayType.getComponentType(), false, arrayType, int.class);
        field = null;
    }

    private static Class<?>[] coordinatesOf(Class<?> holder, Field field, boolean isUnsafe) {
        if (Modifier.isStatic(field.getModifiers())) {
            return isUnsafe ? new Class<?>[] {Object.class} : new Class<?>[0];
        }
        return new Class<?>[] {holder};
    }

    @Override
    Object load(Object[] place) {
        return field == null ? Array.get(place[0], (Integer) place[1]) : field.read(holder(place));
    }

    @Override
    void store(Object[] place, Object value) {
        if (field == null) {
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
