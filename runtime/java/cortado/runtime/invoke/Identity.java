package cortado.runtime.invoke;

import java.lang.invoke.MethodType;

/** Gives its one argument. That of {@code void} has none. */
final class Identity extends Handle {
    Identity(Class<?> value) {
        super(value == void.class ? MethodType.methodType(value) : MethodType.methodType(value, value), null);
    }

    @Override
    Object apply(Object[] arguments) {
        return arguments.length == 0 ? null : arguments[0];
    }
}
