package cortado.runtime.invoke;

import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.invoke.WrongMethodTypeException;

/** A {@code VarHandle} that converts nothing. The compiler has each call checked here, then made on the target. */
final class ExactVariable extends VariableHandle {
    private final VarHandle target;
    /** By the numbers of {@link AccessModes}. */
    private final MethodType[] types = new MethodType[AccessModes.COUNT];

    ExactVariable(VariableHandle target) {
        super(target.varType(), target.isReadOnly, target.coordinates);
        this.target = target.handle();
        for (int mode = 0; mode < types.length; mode++) {
            types[mode] = AccessModes.typeOf(target, mode);
        }
    }

    /** Gives the target. */
    VarHandle checkCall(int mode, MethodType called) {
        if (called != types[mode]) {
            throw new WrongMethodTypeException("handle's method type " + types[mode] + " but found " + called);
        }
        return target;
    }

    public boolean hasInvokeExactBehavior() {
        return true;
    }

    @Override
    public VarHandle withInvokeExactBehavior() {
        return handle();
    }

    @Override
    public VarHandle withInvokeBehavior() {
        return target;
    }
}
