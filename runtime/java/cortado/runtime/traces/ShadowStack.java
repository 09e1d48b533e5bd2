package cortado.runtime.traces;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;

/** The stack of frames that the module keeps itself. The back end's {@code traces/shadow.rs} describes it. */
@Cold
final class ShadowStack {
    /** It lies just below the runtime's own memory. */
    private static final int BYTES = (4 << 20) + 8;

    private ShadowStack() {}

    /** The innermost comes first. */
    static int[] frames() {
        int size = size();
        int[] frames = new int[Math.min(size / 4, Backtrace.MAX_CALLS)];
        for (int i = 0; i < frames.length; i++) {
            frames[i] = Memory.getInt(Memory.base() - BYTES + size - 4 * i);
        }
        return frames;
    }

    @Import(module = "cortado:builtin", name = "shadowSize")
    private static native int size();
}
