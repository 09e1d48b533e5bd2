package cortado.runtime.define;

import static java.lang.invoke.MethodHandleInfo.*;

import cortado.runtime.link.Cold;
import java.lang.reflect.Modifier;
import java.util.Objects;

/** A method-handle constant, which behaves like the instruction that its kind names (JVMS 5.4.3.5). */
final class MemberHandle {
    final int kind;
    final Member member;
    /** The class that the constant names. */
    final Class<?> named;
    final DefinedClass caller;
    /** Null for a field. */
    final Invocation invocation;

    @Cold
    MemberHandle(Links links, int index) {
        int reference = links.pool.second(index);
        kind = links.pool.first(index);
        caller = links.owner;
        named = links.classAt(links.pool.first(reference));
        invocation = kind < REF_invokeVirtual ? null : new Invocation(links, opcodeOf(kind), reference);
        member = invocation == null ? links.fieldAt(reference) : invocation.resolved();
        boolean isStatic = kind == REF_getStatic || kind == REF_putStatic || kind == REF_invokeStatic;
        if (member.isStatic() != isStatic || member.name.equals(Member.CONSTRUCTOR) != (kind == REF_newInvokeSpecial)) {
            throw new IncompatibleClassChangeError("Wrong kind of handle for " + member.describe());
        }
        if ((kind == REF_putField || kind == REF_putStatic) && Modifier.isFinal(member.flags)) {
            throw new IllegalAccessError("Update to final " + member.describe());
        }
    }

    /** Whether a handle of this kind can refer to a constant with this tag. */
    static boolean fits(int kind, int tag) {
        return kind >= REF_getField && kind < REF_invokeVirtual
                ? tag == ConstantPool.FIELD
                : kind >= REF_invokeVirtual && kind <= REF_invokeInterface
                        && (tag == ConstantPool.METHOD || tag == ConstantPool.INTERFACE_METHOD);
    }

    private static int opcodeOf(int kind) {
        return switch (kind) {
            case REF_invokeVirtual -> Opcodes.INVOKEVIRTUAL;
            case REF_invokeStatic -> Opcodes.INVOKESTATIC;
            case REF_invokeInterface -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
    }

    /** How many arguments it takes. */
    int arity() {
        if (member instanceof Callee method) {
            return method.kinds.length() - (kind == REF_newInvokeSpecial ? 2 : 1);
        }
        return (member.isStatic() ? 0 : 1) + (kind >= REF_putField ? 1 : 0);
    }

    Object apply(Object[] arguments) {
        if (member instanceof Variable field) {
            return access(field, arguments);
        }
        boolean allocates = kind == REF_newInvokeSpecial;
        Object[] all = allocates ? Boxing.prepend(LinkedOperations.allocate(named), arguments) : arguments;
        Frame frame = ((Callee) member).newArguments(all);
        call(frame);
        return ((Callee) member).boxedResult(frame);
    }

    void call(Frame arguments) {
        Callee target = invocation.target(arguments);
        if (target instanceof DefinedMethod method) {
            Activation.run(method, arguments);
        } else {
            Activation.callFor(caller.mirror, target, arguments);
        }
    }

    private Object access(Variable field, Object[] arguments) {
        Object object = field.isStatic() ? null : Objects.requireNonNull(arguments[0]);
        if (Access.isLimitedToOwnInstances(caller.mirror, field)) {
            Access.requireOwnInstance(caller.mirror, field, object);
        }
        if (kind < REF_putField) {
            return field.getBoxed(object);
        }
        field.putBoxed(object, arguments[arguments.length - 1]);
        return null;
    }
}
