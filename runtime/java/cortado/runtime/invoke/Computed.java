package cortado.runtime.invoke;

import java.lang.invoke.MethodType;

/** A handle that the compiler does not look into. */
public final class Computed extends Handle {
    public interface Body {
        Object apply(Object[] arguments) throws Throwable;
    }

    private final Body body;

    public Computed(MethodType type, Body body) {
        super(type, null);
        this.body = body;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        return body.apply(arguments);
    }
}
