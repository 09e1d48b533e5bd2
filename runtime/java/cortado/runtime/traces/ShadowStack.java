package cortado.runtime.traces;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;

/** The stack of frames that the module keeps itself. The back end's {@code traces/shadow.rs} describes it. */
@Cold
final class ShadowStack {
    private static final int CAPACITY = 4 << 20;
    /** It lies just below the runtime's own memory. */
    private static final int BYTES = CAPACITY + 8;

    private ShadowStack() {}

    /** The innermost comes first. */
    static int[] frames() {
        int size = size();
        int count = 0;
        while (count < Backtrace.MAX_CALLS && word(size, count) != Backtrace.BOTTOM) {
            count++;
        }
        int[] frames = new int[count];
        for (int i = 0; i < count; i++) {
            frames[i] = word(size, i);
        }
        return frames;
    }

    private static int word(int size, int depth) {
        return Memory.getInt(Memory.base() - BYTES + 4 + (size - 4 - 4 * depth & CAPACITY - 1));
    }

    /** Has the compiler keep the calls that lead to failed checks too. The result means nothing. */
    @Import(module = "cortado:builtin", name = "shadowFaults")
    static native int includeFaults();

    @Import(module = "cortado:builtin", name = "shadowSize")
    private static native int size();
}
