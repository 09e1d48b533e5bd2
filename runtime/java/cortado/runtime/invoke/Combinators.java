package cortado.runtime.invoke;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.util.Arrays;

/** Builds the handles that combine others. The JDK has checked the arguments. */
final class Combinators {
    private Combinators() {}

    /** A copy of the array, with {@code removed} elements at {@code position} replaced by others. */
    static Object[] splice(Object[] array, int position, int removed, Object... inserted) {
        int rest = array.length - position - removed;
        Object[] spliced = Arrays.copyOf(array, position + inserted.length + rest);
        System.arraycopy(inserted, 0, spliced, position, inserted.length);
        System.arraycopy(array, position + removed, spliced, position + inserted.length, rest);
        return spliced;
    }

    static Handle insert(Handle target, int position, Object... values) {
        Object[] constants = new Object[values.length];
        int[] sources = new int[target.type.parameterCount()];
        for (int index = 0; index < sources.length; index++) {
            int offset = index - position;
            sources[index] = offset < 0 ? index : offset < values.length ? ~offset : index - values.length;
            if (sources[index] < 0) {
                constants[offset] = Converted.implicitly(values[offset], target.type.parameterType(index));
            }
        }
        MethodType type = target.type.dropParameterTypes(position, position + values.length);
        return new Arranged(type, target, sources, constants);
    }

    static Handle drop(Handle target, int position, Class<?>[] dropped) {
        if (position < 0 || position > target.type.parameterCount()) {
            throw new IllegalArgumentException("no argument type to remove");
        }
        int[] sources = new int[target.type.parameterCount()];
        for (int index = 0; index < sources.length; index++) {
            sources[index] = index < position ? index : index + dropped.length;
        }
        return new Arranged(target.type.insertParameterTypes(position, dropped), target, sources);
    }

    static Handle spread(Handle target, int position, Class<?> arrayType, int length) {
        MethodType type = target.type.dropParameterTypes(position, position + length);
        return new Computed(type.insertParameterTypes(position, arrayType), arguments -> {
            Object array = arguments[position];
            if ((array == null && length == 0 ? 0 : Array.getLength(array)) != length) {
                throw new IllegalArgumentException("array is not of length " + length);
            }
            Object[] elements = new Object[length];
            Arrays.setAll(elements, index -> Array.get(array, index));
            return target.apply(splice(arguments, position, 1, elements));
        });
    }

    static Handle gather(Handle target, int position, Class<?> arrayType, int length) {
        Class<?>[] elements = new Class<?>[length];
        Arrays.fill(elements, arrayType.getComponentType());
        Handle filler = new Computed(MethodType.methodType(arrayType, elements), arguments -> {
            Object array = Array.newInstance(arrayType.getComponentType(), length);
            for (int index = 0; index < length; index++) {
                Array.set(array, index, arguments[index]);
            }
            return array;
        });
        return new Filtered(target, position, filler, false);
    }

    static Handle newArray(Class<?> arrayType) {
        Class<?> component = componentOf(arrayType);
        MethodType type = MethodType.methodType(arrayType, int.class);
        return new Computed(type, arguments -> Array.newInstance(component, (Integer) arguments[0]));
    }

    static Handle length(Class<?> arrayType) {
        componentOf(arrayType);
        return new Computed(MethodType.methodType(int.class, arrayType), arguments -> Array.getLength(arguments[0]));
    }

    static Handle elementGetter(Class<?> arrayType) {
        MethodType type = MethodType.methodType(componentOf(arrayType), arrayType, int.class);
        return new Computed(type, arguments -> Array.get(arguments[0], (Integer) arguments[1]));
    }

    static Handle elementSetter(Class<?> arrayType) {
        MethodType type = MethodType.methodType(void.class, arrayType, int.class, componentOf(arrayType));
        return new Computed(type, arguments -> {
            ReflectedVariable.storeElement(arguments[0], (Integer) arguments[1], arguments[2]);
            return null;
        });
    }

    private static Class<?> componentOf(Class<?> arrayType) {
        if (!arrayType.isArray()) {
            throw new IllegalArgumentException("not an array: " + arrayType);
        }
        return arrayType.getComponentType();
    }

    static Handle invoker(MethodType type, boolean isExact) {
        return new Computed(type.insertParameterTypes(0, MethodHandle.class), arguments -> {
            Handle target = (Handle) arguments[0];
            Object[] rest = splice(arguments, 0, 1);
            return isExact ? target.callExactly(type, rest) : target.call(type, rest);
        });
    }

    static Handle variableInvoker(VarHandle.AccessMode mode, MethodType type, boolean isExact) {
        return new Computed(type.insertParameterTypes(0, VarHandle.class), arguments -> {
            VarHandle variable = (VarHandle) arguments[0];
            Handle access = Handle.of(variable.toMethodHandle(mode));
            Object[] rest = splice(arguments, 0, 1);
            return isExact || variable.hasInvokeExactBehavior()
                    ? access.callExactly(type, rest)
                    : access.call(type, rest);
        });
    }
}
