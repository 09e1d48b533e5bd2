package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Kernel;
import java.lang.reflect.Modifier;

/** One call from compiled code, with the interpreted calls that it makes. Those take none of the engine's stack. */
final class Activation {
    /** As much as compiled code gets by default. */
    private static final int STACK_BYTES = 32 << 20;
    private static final int FRAME_BYTES = 160;
    private static final int SLOT_BYTES = 12;
    private static final int STEPS_PER_CALL = 64;

    /** The one before it on the same thread, or null. */
    final Activation outer;
    /** The frame of the arguments, below the first method's. */
    final Frame entry;
    /** The innermost. The activation has ended when this is the entry again. */
    Frame frame;

    private final Locks locks = new Locks();
    private Throwable uncaught;

    private Activation(Activation outer, Frame entry) {
        this.outer = outer;
        this.entry = entry;
        frame = entry;
    }

    /** The one method of the runtime that a backtrace shows. It marks the place of the interpreted frames. */
    static void run(DefinedMethod method, Frame arguments) {
        TracePatches.ThreadPatch thread = TracePatches.ThreadPatch.current();
        Activation activation = new Activation(thread.activation, arguments);
        Class<?> sender = thread.sender;
        thread.activation = activation;
        thread.sender = null;
        try {
            activation.push(method, activation.outer == null ? 0 : activation.outer.frame.depth);
            activation.runHolding(0);
        } finally {
            thread.activation = activation.outer;
            thread.sender = sender;
        }
        if (activation.uncaught != null) {
            throw rethrow(activation.uncaught);
        }
    }

    /** Makes the call of a method reference or a handle, whose class has no frame here. */
    static void callFor(Class<?> sender, Callee method, Frame arguments) {
        TracePatches.ThreadPatch thread = TracePatches.ThreadPatch.current();
        Class<?> outer = thread.sender;
        thread.sender = sender;
        try {
            method.call(arguments);
        } finally {
            thread.sender = outer;
        }
    }

    /** The class whose code has called compiled code last on this thread. */
    static Class<?> currentClass() {
        TracePatches.ThreadPatch thread = TracePatches.ThreadPatch.current();
        if (thread.sender != null) {
            return thread.sender;
        }
        return thread.activation == null ? Object.class : thread.activation.frame.callee.holder;
    }

    /** Throws any exception, checked or not, as bytecode may. */
    @SuppressWarnings("unchecked")
    static <T extends Throwable> Error rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** Java's monitors nest, so each one that interpreted code holds has a call of this method. */
    private void runHolding(int held) {
        while (frame != entry && locks.intact == held) {
            if (locks.count == held) {
                charge(takeSteps());
                continue;
            }
            synchronized (locks.get(held)) {
                locks.intact++;
                runHolding(held + 1);
            }
        }
    }

    /** Lets other threads run, now and then. A program that has some gets the code for that from a patch. */
    private static void charge(int steps) {}

    /** Stops early if the activation ends, or needs other monitors. Gives the number of steps that it has taken. */
    @Kernel
    private int takeSteps() {
        int held = locks.count;
        int steps = 0;
        try {
            for (; steps < STEPS_PER_CALL && frame != entry && locks.are(held); steps++) {
                step(frame, Interpreter.run(frame));
            }
        } catch (Throwable thrown) {
            unwind(thrown);
        }
        return steps + 1;
    }

    @Inline
    private void step(Frame current, long instruction) {
        int at = Code.left(instruction);
        switch (Code.opcode(instruction)) {
            case INVOKEVIRTUAL -> {
                current.base = Code.result(instruction);
                Callee callee = current.code.invocations[Code.right(instruction)].target(current);
                if (callee instanceof DefinedMethod method) {
                    push(method, current.depth);
                } else {
                    callee.call(current);
                    current.position++;
                }
            }
            case RETURN -> finish(current, at, Code.right(instruction));
            case ATHROW -> unwind((Throwable) current.nonNull(at));
            case MONITORENTER -> {
                locks.add(current.nonNull(at));
                current.position++;
            }
            case MONITOREXIT -> {
                locks.remove(current.nonNull(at), current.outerLocks);
                current.position++;
            }
            default -> {}
        }
    }

    @Kernel
    private void push(DefinedMethod method, int outerDepth) {
        Code code = method.code();
        int depth = outerDepth + FRAME_BYTES + SLOT_BYTES * code.slots;
        if (depth > STACK_BYTES) {
            throw new StackOverflowError();
        }
        Frame callee = frame.enter(method, code);
        callee.depth = depth;
        callee.outerLocks = locks.count;
        if (Modifier.isSynchronized(method.flags)) {
            locks.add(method.isStatic() ? method.holder : callee.references[0]);
        }
        frame = callee;
    }

    private void finish(Frame current, int at, int kind) {
        Frame caller = current.caller;
        if (kind == 'L') {
            caller.setReference(0, current.references[at]);
        } else if (kind != 'V') {
            caller.setLong(0, Boxing.narrow(current.numbers[at], kind));
        }
        if (!pop()) {
            unwind(new IllegalMonitorStateException());
        } else if (caller != entry) {
            caller.position++;
        }
    }

    /** Says whether the method has left all the monitors that its code has entered. */
    private boolean pop() {
        int own = Modifier.isSynchronized(frame.callee.flags) ? 1 : 0;
        boolean isBalanced = locks.count == frame.outerLocks + own;
        locks.truncate(frame.outerLocks);
        frame.forgetFrom(0);
        frame = frame.caller;
        return isBalanced;
    }

    @Cold
    private void unwind(Throwable thrown) {
        Throwable exception = thrown;
        while (frame != entry) {
            int[] handlers = frame.code.handlers;
            for (int i = 0; i < handlers.length; i += Bytecode.HANDLER_SIZE) {
                try {
                    if (catches(handlers, i, exception)) {
                        frame.position = handlers[i + 2];
                        frame.references[frame.code.localSlots] = exception;
                        return;
                    }
                } catch (LinkageError unresolved) {
                    exception = unresolved;
                }
            }
            exception = pop() ? exception : new IllegalMonitorStateException();
        }
        uncaught = exception;
    }

    private boolean catches(int[] handlers, int first, Throwable exception) {
        int type = handlers[first + 3];
        return handlers[first] <= frame.position
                && frame.position < handlers[first + 1]
                && (type == 0 || frame.code.links.isInstance(exception, type));
    }
}
