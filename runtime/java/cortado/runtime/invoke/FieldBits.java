package cortado.runtime.invoke;

import cortado.runtime.Unsupported;
import java.lang.invoke.VarHandle;

/** The low bytes of a primitive field seen as another primitive type, as {@code Unsafe} can see them. */
public final class FieldBits extends VariableHandle {
    private final VariableHandle field;

    private FieldBits(VariableHandle field, Class<?> type) {
        super(type, false, Object.class);
        this.field = field;
    }

    public static VarHandle of(VarHandle field, Class<?> type) {
        Class<?> own = field.varType();
        if (!own.isPrimitive() || bitsIn(own) < bitsIn(type)) {
            throw Unsupported.feature("using Unsafe on a field of type " + own.getName() + " as " + type.getName());
        }
        return new FieldBits((VariableHandle) (Object) field, type).handle();
    }

    @Override
    Object load(Object[] place) {
        return fromBits(toBits(field.load(place)), varType());
    }

    @Override
    void store(Object[] place, Object value) {
        long mask = -1L >>> Long.SIZE - bitsIn(varType());
        field.store(place, fromBits(toBits(field.load(place)) & ~mask | toBits(value) & mask, field.varType()));
    }

    private static int bitsIn(Class<?> type) {
        if (type == long.class || type == double.class) {
            return Long.SIZE;
        }
        if (type == int.class || type == float.class) {
            return Integer.SIZE;
        }
        return type == short.class || type == char.class ? Short.SIZE : Byte.SIZE;
    }

    private static long toBits(Object value) {
        if (value instanceof Double real) {
            return Double.doubleToRawLongBits(real);
        }
        return value instanceof Float real ? Float.floatToRawIntBits(real) : (Long) Converted.cast(value, long.class);
    }

    private static Object fromBits(long bits, Class<?> type) {
        if (type == double.class) {
            return Double.longBitsToDouble(bits);
        }
        if (type == float.class) {
            return Float.intBitsToFloat((int) bits);
        }
        return type == boolean.class ? (Object) ((byte) bits != 0) : Converted.cast(bits, type);
    }
}
