package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Kernel;

/** One instruction that invokes, or a handle that behaves like one. It remembers its last receiver's choice. */
final class Invocation {
    private final Links links;
    private final int opcode;
    private final int index;

    /** Null until it is linked. */
    private Callee resolved;
    private LinkageError failure;
    /** The class that a static call must first initialise, or null. */
    private Initialization pending;
    private boolean hasReceiver;
    private boolean needsOwnInstance;

    private DefinedClass lastType;
    private Callee lastTarget;

    Invocation(Links links, int opcode, int index) {
        this.links = links;
        this.opcode = opcode;
        this.index = index;
    }

    /** What to call with the arguments at the frame's base. */
    @Kernel
    Callee target(Frame frame) {
        Callee method = resolved();
        if (!hasReceiver) {
            if (pending != null) {
                pending.ensure();
            }
            return method;
        }
        Object receiver = frame.nonNull(frame.base);
        if (!(receiver instanceof Shell)) {
            return forCompiled(receiver, method);
        }
        DefinedClass type = Instance.of(receiver).type;
        if (type != lastType) {
            lastTarget = forDefined(type, method);
            lastType = type;
        }
        return lastTarget;
    }

    Callee resolved() {
        return resolved != null ? resolved : link();
    }

    /** A compiled object can get any call but that of a superclass's method. It may be a placeholder. */
    private Callee forCompiled(Object receiver, Callee method) {
        if (opcode == INVOKEINTERFACE && !method.holder.isInstance(receiver)) {
            throw Selection.notAnInstance(receiver.getClass(), method);
        }
        // Old compilers name the protected method of Object.
        if (needsOwnInstance && SpecialMethods.isArrayClone(receiver.getClass(), method.key())) {
            return SpecialMethods.arrayClone(method.name, method.descriptor);
        }
        boolean isSuperCall = opcode == INVOKESPECIAL && method.isVirtual() && !method.isConstructor();
        if (needsOwnInstance || isSuperCall || method instanceof DefinedMethod) {
            throw badReceiver(receiver.getClass(), method);
        }
        return method;
    }

    private Callee forDefined(DefinedClass type, Callee method) {
        DefinedClass caller = links.owner;
        if (opcode != INVOKESPECIAL) {
            if (needsOwnInstance && !type.isSubtypeOf(caller.mirror)) {
                throw badReceiver(type.mirror, method);
            }
            return method.isVirtual() ? type.selection.of(method) : method;
        }
        if (method instanceof DefinedMethod && method.isConstructor()) {
            return method;
        }
        if (!type.isSubtypeOf(caller.mirror)) {
            throw badReceiver(type.mirror, method);
        }
        return method.isConstructor()
                ? Selection.superCall(method)
                : caller.selection.special(links.classAt(links.pool.first(index)), method);
    }

    @Cold
    private static VerifyError badReceiver(Class<?> type, Callee method) {
        return new VerifyError("Bad receiver of class " + type.getName() + " for " + method.describe());
    }

    @Cold
    private Callee link() {
        Callee method = opcode == INVOKEDYNAMIC ? linkCallSite() : links.methodAt(index);
        boolean isStatic = opcode == INVOKESTATIC || opcode == INVOKEDYNAMIC;
        if (method.isStatic() != isStatic) {
            throw LinkedOperations.wrongKind(method);
        }
        hasReceiver = !isStatic;
        pending = method instanceof DefinedMethod defined && isStatic ? defined.owner.initialization : null;
        needsOwnInstance = Access.isLimitedToOwnInstances(links.owner.mirror, method);
        // If threads race, the first call site stands.
        return resolved = resolved != null ? resolved : method;
    }

    @Cold
    private Callee linkCallSite() {
        if (failure != null) {
            throw failure;
        }
        try {
            return CallSites.link(new Bootstrap(links, index));
        } catch (LinkageError error) {
            throw failure = error;
        }
    }
}
