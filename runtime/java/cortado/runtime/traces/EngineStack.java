package cortado.runtime.traces;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;

/** The engine's own stack, in which a call is known by its offset in the module. */
@Cold
final class EngineStack {
    /** Whether the program has looked at any frames. From then on none are left out. */
    static boolean hasBeenRead;

    /** The kind of check whose exception is about to be made, or zero. */
    static int failedCheck;

    private EngineStack() {}

    /** Only {@code cortado run} can do this. The innermost call comes first. */
    static int[] offsets() {
        int kind = hasBeenRead ? 0 : failedCheck;
        failedCheck = 0;
        return fromScratch(backtrace(kind, Memory.base(), Backtrace.MAX_CALLS));
    }

    static int[] fromScratch(int count) {
        int[] offsets = new int[count];
        for (int i = 0; i < count; i++) {
            offsets[i] = Memory.getInt(Memory.base() + 4 * i);
        }
        return offsets;
    }

    /** Writes the offsets of at most so many calls, and gives their number: none in a long burst of one kind. */
    @Import(module = "cortado", name = "backtrace")
    private static native int backtrace(int kind, int address, int limit);
}
