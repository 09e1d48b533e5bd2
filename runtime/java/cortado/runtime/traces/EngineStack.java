package cortado.runtime.traces;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;

/** The engine's own stack, in which a call is known by its offset in the module. */
@Cold
final class EngineStack {
    private EngineStack() {}

    /** Only {@code cortado run} can do this. The innermost call comes first. */
    static int[] offsets() {
        return fromScratch(backtrace(Memory.base(), Backtrace.MAX_CALLS));
    }

    static int[] fromScratch(int count) {
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = Memory.getInt(Memory.base() + 4 * i);
        }
        return offsets;
    }

    /** Writes the offsets of at most so many calls, and gives their number. */
    @Import(module = "cortado", name = "backtrace")
    private static native int backtrace(int address, int limit);
}
