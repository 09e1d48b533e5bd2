package cortado.runtime.invoke;

import java.lang.invoke.MethodType;

/** A handle that the compiler does not look into. */
final class Computed extends Handle {
    interface Body {
        Object apply(Object[] arguments) throws Throwable;
    }

    private final Body body;

    Computed(MethodType type, Body body) {
        super(type, null);
        this.body = body;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        return body.apply(arguments);
    }
}
