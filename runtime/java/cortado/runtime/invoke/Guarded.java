package cortado.runtime.invoke;

/** Calls one of two handles, as a third says. All take the same arguments. */
final class Guarded extends Handle {
    private final Handle test;
    private final Handle target;
    private final Handle fallback;

    Guarded(Handle test, Handle target, Handle fallback) {
        super(target.type, null);
        this.test = test;
        this.target = target;
        this.fallback = fallback;
    }

    @Override
    Object apply(Object[] arguments) throws Throwable {
        return ((Boolean) test.apply(arguments.clone()) ? target : fallback).apply(arguments);
    }
}
