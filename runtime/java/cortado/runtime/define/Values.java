package cortado.runtime.define;

/**
 * What concatenations and records do with a boxed value of some kind. They call an object's methods through the
 * surface, since a direct call would link those methods of every class.
 */
final class Values {
    private static Callee toString;
    private static Callee hashCode;
    private static Callee equals;

    private Values() {}

    static String text(Object value, char kind) {
        if (kind == 'L' && value != null && !(value instanceof String)) {
            toString = toString != null
                    ? toString
                    : Resolution.method(Object.class, "toString", "()Ljava/lang/String;");
            return (String) call(toString, value);
        }
        return switch (kind) {
            case 'L' -> (String) value;
            case 'Z' -> ((Boolean) value).toString();
            case 'C' -> ((Character) value).toString();
            case 'F' -> ((Float) value).toString();
            case 'D' -> ((Double) value).toString();
            default -> Long.toString(Boxing.unbox(value, kind));
        };
    }

    static int hash(Object value) {
        hashCode = hashCode != null ? hashCode : Resolution.method(Object.class, "hashCode", "()I");
        return value == null ? 0 : (Integer) call(hashCode, value);
    }

    static boolean areEqual(Object one, Object other) {
        equals = equals != null ? equals : Resolution.method(Object.class, "equals", "(Ljava/lang/Object;)Z");
        return one == other || one != null && (Boolean) call(equals, one, other);
    }

    private static Object call(Callee method, Object... arguments) {
        return method.callBoxed(method.newArguments(arguments));
    }
}
