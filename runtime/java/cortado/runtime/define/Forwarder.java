package cortado.runtime.define;

import cortado.runtime.link.Kernel;
import java.lang.reflect.Modifier;

/** The method of a lambda whose arguments and result need no conversion, and so no boxes. */
final class Forwarder extends Callee {
    private final MemberHandle target;
    /** What each argument must be, by its slot; null for a number. */
    private final Class<?>[] types;

    Forwarder(Class<?> holder, String name, String descriptor, MemberHandle target, Class<?>[] parameters) {
        super(holder, Modifier.PUBLIC, name, descriptor);
        this.target = target;
        types = new Class<?>[argumentSlots];
        for (int i = 0, slot = 1; i < parameters.length; slot += Descriptors.slotsOf(kinds.charAt(++i))) {
            types[slot] = parameters[i].isPrimitive() ? null : parameters[i];
        }
    }

    /** Whether the target is a method that takes the captured values, and then just what the descriptor has. */
    static boolean suits(MemberHandle target, int captured, String descriptor) {
        return target.member instanceof Callee method
                && !method.isConstructor()
                && method.kinds.substring(captured).equals(Descriptors.kindsOf(descriptor));
    }

    @Override
    @Kernel
    void call(Frame frame) {
        Callee method = (Callee) target.member;
        Object[] captured = Instance.of(frame.getReference(0)).references;
        Frame arguments = frame.lend(method, method.argumentSlots + 1);
        try {
            int slot = 0;
            for (int i = 0; i < captured.length; slot += Descriptors.slotsOf(method.kinds.charAt(i++))) {
                Boxing.store(arguments, slot, method.kinds.charAt(i), captured[i]);
            }
            for (int own = 1; own < argumentSlots; own++, slot++) {
                arguments.setLong(slot, frame.getLong(own));
                if (types[own] != null) {
                    LinkedOperations.checkCast(frame.getReference(own), types[own]);
                    arguments.setReference(slot, frame.getReference(own));
                }
            }
            target.call(arguments);
            frame.setLong(0, arguments.getLong(0));
            frame.setReference(0, resultKind() == 'L' ? arguments.getReference(0) : null);
        } finally {
            arguments.forgetFrom(0);
        }
    }
}
