package cortado.runtime.define;

/** A method, or what a call site is linked to. */
abstract class Callee extends Member {
    /** The kinds of the receiver, the parameters and the result. */
    final String kinds;
    final int argumentSlots;

    Callee(Class<?> holder, int flags, String name, String descriptor) {
        super(holder, flags, name, descriptor);
        kinds = (isStatic() ? "" : "L").concat(Descriptors.kindsOf(descriptor));
        argumentSlots = Descriptors.argumentSlots(kinds);
    }

    /** Takes the arguments from the frame's base on, and leaves the result there. It may throw any exception. */
    abstract void call(Frame frame);

    final boolean isConstructor() {
        return name.equals(CONSTRUCTOR);
    }

    final char resultKind() {
        return kinds.charAt(kinds.length() - 1);
    }

    /** A frame that only holds the arguments and the result of one call. */
    final Frame newArguments() {
        return new Frame(this, Math.max(argumentSlots, 1));
    }

    /** The same, filled from boxed values. */
    final Frame newArguments(Object[] values) {
        Frame frame = newArguments();
        for (int i = 0, slot = 0; i < kinds.length() - 1; slot += Descriptors.slotsOf(kinds.charAt(i++))) {
            Boxing.store(frame, slot, kinds.charAt(i), values[i]);
        }
        return frame;
    }

    final Object callBoxed(Frame arguments) {
        call(arguments);
        return boxedResult(arguments);
    }

    /** That of a constructor is its object. */
    final Object boxedResult(Frame arguments) {
        return Boxing.load(arguments, 0, isConstructor() ? 'L' : resultKind());
    }
}
