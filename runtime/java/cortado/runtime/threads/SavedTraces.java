package cortado.runtime.threads;

import cortado.runtime.link.Cold;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;
import cortado.runtime.traces.Backtrace;

/** Adds to stack traces the frames that have been saved, and so are not on the engine's stack. */
@Cold
final class SavedTraces {
    private SavedTraces() {}

    @Patch("cortado/runtime/traces/Traces")
    @WithThreads
    static final class TracesPatch {
        @Replace
        static int[] withSavedFrames(int[] keys) {
            return withFrames(keys, Scheduler.current);
        }
    }

    /** Appends the keys of the fiber's saved frames to {@code keys}, which may be null. */
    static int[] withFrames(int[] keys, Fiber fiber) {
        int count = 0;
        for (Frames.Frame frame = fiber.top; frame != null && count < Backtrace.MAX_CALLS; frame = frame.caller) {
            count++;
        }
        int first = keys == null ? 0 : keys.length;
        int[] all = new int[first + count];
        for (int i = 0; i < first; i++) {
            all[i] = keys[i];
        }
        Frames.Frame frame = fiber.top;
        for (int i = first; i < all.length; i++, frame = frame.caller) {
            all[i] = frame.key();
        }
        return all;
    }
}
