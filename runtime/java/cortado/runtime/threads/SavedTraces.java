package cortado.runtime.threads;

import cortado.runtime.host.Traces;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;
import java.util.Arrays;

/** Adds to stack traces the frames that have been saved, and so are not on the engine's stack. */
@Cold
final class SavedTraces {
    /** More than a trace shows. */
    private static final int MAX_FRAMES = 1100;

    private SavedTraces() {}

    /** A saved frame stands in a trace as the complement of its site, until somebody asks for the elements. */
    @Patch("cortado/runtime/host/Traces")
    @WithThreads
    static final class TracesPatch {
        @Replace
        static int[] capture() {
            return withFrames(captureEngineStack(), Scheduler.current);
        }

        @Original("capture")
        static native int[] captureEngineStack();

        @Replace
        private static int frameOf(int key) {
            int plain = key < 0 ? keyOf(~key) : key;
            return key < 0 && plain == 0 ? 0 : frameOfCall(plain);
        }

        @Original("frameOf")
        static native int frameOfCall(int key);
    }

    /** The stack trace of a fiber that is not running. */
    static StackTraceElement[] of(Fiber fiber) {
        return Traces.areEnabled() ? Traces.decode(withFrames(new int[0], fiber), null) : new StackTraceElement[0];
    }

    static int[] withFrames(int[] keys, Fiber fiber) {
        int count = 0;
        for (Frames.Frame frame = fiber.top; frame != null && count < MAX_FRAMES; frame = frame.caller) {
            count++;
        }
        int[] all = Arrays.copyOf(keys, keys.length + count);
        Frames.Frame frame = fiber.top;
        for (int i = keys.length; i < all.length; i++, frame = frame.caller) {
            all[i] = ~frame.site;
        }
        return all;
    }

    /** Calls {@link #callerKey} as if from the site, or gives zero if that has no line. */
    @Import(module = "cortado:threads", name = "keyOf")
    static native int keyOf(int site);

    /** The key of the innermost call that has a line. */
    static int callerKey() {
        if (Traces.areEnabled()) {
            for (int key : TracesPatch.captureEngineStack()) {
                if (TracesPatch.frameOfCall(key) != 0) {
                    return key;
                }
            }
        }
        return 0;
    }
}
