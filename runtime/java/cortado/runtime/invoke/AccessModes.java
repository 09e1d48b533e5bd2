package cortado.runtime.invoke;

import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.util.Collections;

/** The access modes of a {@code VarHandle}, on boxed values. With one thread at a time, each is a load and a store. */
final class AccessModes {
    // The compiler numbers the modes in the same way.
    private static final int GET = 0;
    private static final int SET = 1;
    private static final int COMPARE_AND_SET = 2;
    private static final int COMPARE_AND_EXCHANGE = 3;
    private static final int GET_AND_SET = 4;
    private static final int ADD = 5;
    private static final int OR = 6;
    private static final int AND = 7;
    private static final int XOR = 8;
    static final int COUNT = 9;

    private AccessModes() {}

    static int number(VarHandle.AccessMode mode) {
        String name = mode.methodName();
        String[] updates = {"getAndSet", "getAndAdd", "getAndBitwiseOr", "getAndBitwiseAnd", "getAndBitwiseXor"};
        for (int index = 0; index < updates.length; index++) {
            if (name.startsWith(updates[index])) {
                return GET_AND_SET + index;
            }
        }
        if (name.contains("ompareAnd")) {
            return name.contains("Exchange") ? COMPARE_AND_EXCHANGE : COMPARE_AND_SET;
        }
        return name.startsWith("get") ? GET : SET;
    }

    static boolean isSupported(VariableHandle handle, int mode) {
        if (handle.isReadOnly) {
            return mode == GET;
        }
        Class<?> value = handle.varType();
        boolean isFloating = value == float.class || value == double.class;
        return mode < ADD || value.isPrimitive() && (mode == ADD ? value != boolean.class : !isFloating);
    }

    private static int operands(int mode) {
        return mode == GET ? 0 : mode == COMPARE_AND_SET || mode == COMPARE_AND_EXCHANGE ? 2 : 1;
    }

    static MethodType typeOf(VariableHandle handle, int mode) {
        Class<?> value = handle.varType();
        Class<?> result = mode == SET ? void.class : mode == COMPARE_AND_SET ? boolean.class : value;
        MethodType type = MethodType.methodType(result, handle.coordinates);
        return type.appendParameterTypes(Collections.nCopies(operands(mode), value));
    }

    static Object access(VariableHandle handle, int mode, Object[] arguments) {
        Class<?> type = handle.varType();
        int first = handle.coordinates.length;
        if (arguments.length != first + operands(mode)) {
            VariableHandle.wrongType();
        }
        if (!isSupported(handle, mode)) {
            VariableHandle.unsupportedMode();
        }
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = Converted.implicitly(arguments[index], index < first ? handle.coordinates[index] : type);
        }
        Object old = mode == SET ? null : handle.load(arguments);
        if (mode == COMPARE_AND_SET || mode == COMPARE_AND_EXCHANGE) {
            boolean isExpected = type.isPrimitive() ? old.equals(arguments[first]) : old == arguments[first];
            if (isExpected) {
                handle.store(arguments, arguments[first + 1]);
            }
            return mode == COMPARE_AND_SET ? isExpected : old;
        }
        if (mode != GET) {
            Object operand = arguments[first];
            handle.store(arguments, mode < ADD ? operand : Converted.cast(combine(mode, old, operand), type));
        }
        return old;
    }

    private static Object combine(int mode, Object old, Object operand) {
        if (old instanceof Float || old instanceof Double) {
            return ((Number) old).doubleValue() + ((Number) operand).doubleValue();
        }
        long left = (Long) Converted.cast(old, long.class);
        long right = (Long) Converted.cast(operand, long.class);
        return switch (mode) {
            case OR -> left | right;
            case AND -> left & right;
            case XOR -> left ^ right;
            default -> left + right;
        };
    }
}
