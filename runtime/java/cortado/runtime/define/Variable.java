package cortado.runtime.define;

/** A field. Its operands start at the frame's base: the object, unless it is static, and then the value to store. */
abstract class Variable extends Member {
    final char kind;

    Variable(Class<?> holder, int flags, String name, String descriptor) {
        super(holder, flags, name, descriptor);
        kind = Descriptors.kindOf(descriptor);
    }

    /** Leaves the value at the base. */
    abstract void get(Frame frame);

    abstract void put(Frame frame);

    final Object getBoxed(Object object) {
        Frame frame = operands(object);
        get(frame);
        return Boxing.load(frame, 0, kind);
    }

    final void putBoxed(Object object, Object value) {
        Frame frame = operands(object);
        Boxing.store(frame, isStatic() ? 0 : 1, kind, value);
        put(frame);
    }

    private static Frame operands(Object object) {
        Frame frame = new Frame(null, 2);
        frame.setReference(0, object);
        return frame;
    }
}
