package cortado.runtime.threads;

import cortado.runtime.host.StandardInput;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;

/** What the standard streams need in a program with threads. */
final class StreamPatches {
    private StreamPatches() {}

    @Patch("cortado/runtime/host/StandardInput")
    @WithThreads
    static final class InputPatch {
        private static final long FIRST_PAUSE_NANOS = 20_000;
        private static final long LONGEST_PAUSE_NANOS = 10_000_000;

        /** Polls with a growing pause. A pinned thread cannot wait on an event loop, so its read blocks the host. */
        @Replace
        @RunTimeOnly
        private static void awaitReady() {
            if (Threading.hasEventLoop && Scheduler.current.pins != 0) {
                return;
            }
            for (long pause = FIRST_PAUSE_NANOS; StandardInput.wouldBlock(); ) {
                Scheduler.block(Wait.INPUT, null, pause);
                pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS);
            }
        }
    }

    @Patch("cortado/runtime/io/StandardStream")
    @WithThreads
    static final class OutputPatch {
        /** Printing never switches threads, so the monitor need not be held while it goes on. */
        @Replace
        private synchronized void awaitMonitor() {}
    }
}
