package cortado.runtime.define;

import cortado.runtime.link.Kernel;

/** A callee that the runtime implements, on boxed values. */
final class BoxedCallee extends Callee {
    interface Body {
        Object apply(Object[] arguments) throws Throwable;
    }

    private final Body body;

    BoxedCallee(Class<?> holder, int flags, String name, String descriptor, Body body) {
        super(holder, flags, name, descriptor);
        this.body = body;
    }

    @Override
    @Kernel
    void call(Frame frame) {
        Object[] arguments = new Object[kinds.length() - 1];
        for (int i = 0, slot = 0; i < arguments.length; slot += Descriptors.slotsOf(kinds.charAt(i++))) {
            arguments[i] = Boxing.load(frame, slot, kinds.charAt(i));
        }
        try {
            Boxing.store(frame, 0, resultKind(), body.apply(arguments));
        } catch (Throwable thrown) {
            throw Activation.rethrow(thrown);
        }
    }
}
