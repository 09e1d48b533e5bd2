package cortado.runtime.internal;

import cortado.runtime.lang.ThreadPatch;

/** The permit of the one thread. */
final class Parking {
    private static boolean hasPermit;

    private Parking() {}

    static void park(boolean isAbsolute, long time) {
        if (!Thread.currentThread().isInterrupted() && !hasPermit) {
            long nanos = isAbsolute ? (time - System.currentTimeMillis()) * 1_000_000 : time;
            ThreadPatch.pause(!isAbsolute && time == 0 ? ThreadPatch.FOR_EVER : Math.max(0, nanos));
        }
        hasPermit = false;
    }

    static void unpark(Object thread) {
        hasPermit |= thread == Thread.currentThread();
    }
}
