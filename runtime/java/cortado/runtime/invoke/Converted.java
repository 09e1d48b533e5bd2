package cortado.runtime.invoke;

import cortado.runtime.reflect.Widening;
import java.lang.invoke.MethodType;
import java.util.Objects;

/** Converts each argument, and the result, as {@code asType} or {@code explicitCastArguments} does. */
public final class Converted extends Handle {
    private final Handle target;
    private final boolean isExplicit;

    Converted(MethodType type, Handle target, boolean isExplicit) {
        super(type, null);
        this.target = target;
        this.isExplicit = isExplicit;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        for (int index = 0; index < arguments.length; index++) {
            arguments[index] = convert(arguments[index], target.type.parameterType(index));
        }
        Object result = target.apply(arguments);
        return target.type.returnType() == void.class ? zero(type.returnType()) : convert(result, type.returnType());
    }

    private Object convert(Object value, Class<?> wanted) {
        if (!isExplicit) {
            return implicitly(value, wanted);
        }
        if (!wanted.isPrimitive()) {
            return wanted.isInterface() ? value : wanted.cast(value);
        }
        return value == null || wanted == void.class ? zero(wanted) : cast(value, wanted);
    }

    public static Object implicitly(Object value, Class<?> wanted) {
        if (!wanted.isPrimitive()) {
            return wanted.cast(value);
        }
        if (wanted == void.class) {
            return null;
        }
        if (!Widening.fits(Objects.requireNonNull(value), wanted)) {
            throw new ClassCastException("Cannot cast " + value.getClass().getName() + " to " + wanted.getName());
        }
        return cast(value, wanted);
    }

    static Object zero(Class<?> wanted) {
        return wanted.isPrimitive() && wanted != void.class ? cast(0, wanted) : null;
    }

    /** Java's cast between primitive types, with a boolean as its lowest bit. */
    static Object cast(Object value, Class<?> wanted) {
        Number number;
        if (value instanceof Boolean truth) {
            number = truth ? 1 : 0;
        } else {
            number = value instanceof Character character ? Integer.valueOf(character) : (Number) value;
        }
        return switch (wanted.getName().charAt(0)) {
            case 'b' -> wanted == byte.class ? (Object) number.byteValue() : (Object) ((number.intValue() & 1) != 0);
            case 'c' -> (char) number.intValue();
            case 's' -> number.shortValue();
            case 'i' -> number.intValue();
            case 'l' -> number.longValue();
            case 'f' -> number.floatValue();
            default -> number.doubleValue();
        };
    }
}
