package cortado.runtime.threads;

import cortado.runtime.Target;
import cortado.runtime.host.Host;
import cortado.runtime.host.HostInput;
import cortado.runtime.host.StandardInput;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;

/** What the standard streams and named pipes need in a program with threads. */
final class StreamPatches {
    private static final long FIRST_PAUSE_NANOS = 20_000;

    /** The longest pause is about 10 ms. */
    private static final int MAX_DOUBLINGS = 9;

    private StreamPatches() {}

    /** A pinned thread cannot wait on an event loop, so it blocks the host instead. */
    static boolean canWait() {
        return !Threading.hasEventLoop || Scheduler.current.pins == 0;
    }

    /** The pause that follows a fruitless poll, counted from 0. */
    static long pauseAfter(int attempt) {
        return FIRST_PAUSE_NANOS << (attempt >= 0 && attempt < MAX_DOUBLINGS ? attempt : MAX_DOUBLINGS);
    }

    @Patch("cortado/runtime/host/StandardInput")
    @WithThreads
    static final class InputPatch {
        @Replace
        @RunTimeOnly
        private static void awaitReady() {
            for (int attempt = 0; canWait() && StandardInput.wouldBlock(); attempt++) {
                if (Target.isComponent) {
                    HostInput.standard().pollable().await(Timeouts.FOR_EVER, false);
                } else {
                    Scheduler.block(Wait.INPUT, null, pauseAfter(attempt));
                }
            }
        }
    }

    @Patch("cortado/runtime/host/Pipes")
    @WithThreads
    static final class PipesPatch {
        @Replace
        private static boolean hasOtherThreads() {
            return true;
        }

        @Replace
        @RunTimeOnly
        static void pause(int attempt) {
            if (canWait()) {
                Scheduler.block(Wait.INPUT, null, pauseAfter(attempt));
            } else {
                Host.sleep(pauseAfter(attempt));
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
