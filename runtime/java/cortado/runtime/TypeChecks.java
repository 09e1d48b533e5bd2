package cortado.runtime;

/** The type checks that class numbers cannot decide. Compiled code calls these. */
public final class TypeChecks {
    private TypeChecks() {}

    /** For an array type whose component is a reference type. */
    public static boolean isInstance(Object object, Class<?> arrayType) {
        return object instanceof Object[] array && (array.getClass() == arrayType
                || arrayType.isAssignableFrom(array.getClass()));
    }

    static void checkCast(Object object, Class<?> arrayType) {
        if (object != null && !isInstance(object, arrayType)) {
            Faults.cast(object, arrayType);
        }
    }

    static void checkStore(Object[] array, Object value) {
        if (array.getClass() != Object[].class && value != null) {
            checkComponent(array.getClass().getComponentType(), value);
        }
    }

    private static void checkComponent(Class<?> component, Object value) {
        if (!component.isInstance(value)) {
            throw new ArrayStoreException(value.getClass().getName());
        }
    }

    static void requireInterface(boolean isImplemented) {
        if (!isImplemented) {
            throw new IncompatibleClassChangeError("The receiver does not implement the requested interface");
        }
    }
}
