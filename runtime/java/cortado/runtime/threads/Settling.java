package cortado.runtime.threads;

import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;

/** Lets a thread that speaks for the host wait until the program has nothing more to do for now. */
public final class Settling {
    /** What {@link #awaitUnlessStalled} is waiting for, or null. */
    private static Pollable awaited;

    private Settling() {}

    /** Waits for it. Gives false once all other threads wait for good, which is then no deadlock. */
    public static boolean awaitUnlessStalled(Pollable pollable) {
        awaited = pollable;
        pollable.await(Timeouts.FOR_EVER, false);
        boolean hasStalled = awaited == null;
        awaited = null;
        return !hasStalled;
    }

    /** Says whether it has woken a thread. */
    static boolean endStall() {
        Pollable pollable = awaited;
        awaited = null;
        if (pollable != null) {
            pollable.mark();
        }
        return pollable != null;
    }

    /** Gives way until no other thread is ready, or so many nanoseconds have passed. */
    public static void letOthersRun(long nanos) {
        if (Scheduler.READY.first == null && Timers.first() == null && !HostWaits.arePending()) {
            return;
        }
        long start = Scheduler.now();
        long now = start;
        do {
            Scheduler.giveWay(now);
        } while (Scheduler.READY.first != null && (now = Scheduler.now()) - start < nanos);
    }

    /** Whether another thread is alive that would keep a JVM from exiting. */
    public static boolean hasOtherUserThreads() {
        for (Fiber fiber = LifeCycle.oldest; fiber != null; fiber = fiber.younger) {
            if (fiber != Scheduler.current && !fiber.thread.asThread().isDaemon()) {
                return true;
            }
        }
        return false;
    }
}
