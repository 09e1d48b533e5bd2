package cortado.runtime.threads;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/** Counts the work of interpreted code, whose loops the compiler cannot see. */
@Patch("cortado/runtime/define/Activation")
@WithThreads
final class InterpreterPatch {
    /** A step is at least a call, and at most some thousand instructions. */
    private static final int WORK_PER_STEP = 4;

    private InterpreterPatch() {}

    @Replace
    private static void charge(int steps) {
        Preemption.charge(WORK_PER_STEP * steps);
    }
}
