package cortado.runtime.traces;

import cortado.runtime.Target;
import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;

/** The engine's own stack, in which a call is known by its offset in the module. */
@Cold
final class EngineStack {
    private EngineStack() {}

    /** Only {@code cortado run} can do this. The innermost call comes first. */
    static int[] offsets() {
        if (Target.isComponent) {
            return offsetsInComponent();
        }
        return fromScratch(backtrace(Memory.base(), Backtrace.MAX_CALLS));
    }

    private static int[] offsetsInComponent() {
        int result = Canonical.enter();
        try {
            listCalls(Backtrace.MAX_CALLS, result);
            int[] offsets = new int[Memory.getInt(result + 4)];
            for (int i = 0; i < offsets.length; i++) {
                offsets[i] = Memory.getInt(Memory.getInt(result) + 4 * i);
            }
            return offsets;
        } finally {
            Canonical.leave();
        }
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

    @Import(module = "cortado:run/engine", name = "backtrace")
    private static native void listCalls(int limit, int result);
}
