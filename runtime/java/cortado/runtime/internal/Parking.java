package cortado.runtime.internal;

import cortado.runtime.Futures;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.threads.Threading;

/** The permit of the one thread. */
final class Parking {
    private static boolean hasPermit;

    private Parking() {}

    static void park(boolean isAbsolute, long time) {
        if (Futures.awaitsPromise()) {
            // Only a thread that can be suspended lets the event loop settle the promise.
            Threading.require();
        }
        if (!Thread.currentThread().isInterrupted() && !hasPermit) {
            ThreadPatch.pause(Timeouts.ofPark(isAbsolute, time));
        }
        hasPermit = false;
    }

    static void unpark(Object thread) {
        hasPermit |= thread == Thread.currentThread();
    }
}
