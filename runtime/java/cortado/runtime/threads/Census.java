package cortado.runtime.threads;

import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/** Counts threads and their waits for {@code ThreadMXBean}, in a program that asks it. */
final class Census {
    @Cache
    private static boolean isTaken;

    private static int live;
    private static int peak;
    private static long started;

    private Census() {}

    @Fold
    static void take() {
        isTaken = true;
    }

    /** With 1 for a thread that starts, and -1 for one that ends. */
    static void count(JavaThread thread, int change) {
        if (isTaken && thread.isPlatform()) {
            live += change;
            peak = Math.max(peak, live);
            started += Math.max(change, 0);
        }
    }

    static void countWait(JavaThread thread, Wait reason) {
        if (isTaken && reason != null) {
            thread.blockedCount += reason == Wait.MONITOR ? 1 : 0;
            thread.waitedCount += reason.isIdle() ? 1 : 0;
        }
    }

    /** A module's exports run on the host's thread, which never starts. */
    static int peak() {
        take();
        return Math.max(peak, LifeCycle.platformThreads().length);
    }

    static void resetPeak() {
        peak = live;
    }

    static long started() {
        take();
        return Math.max(started, peak());
    }

    @Patch("cortado/runtime/management/ThreadFacts")
    @WithThreads
    static final class FactsPatch {
        @Replace
        static int peakCount() {
            return peak();
        }

        @Replace
        static void resetPeak() {
            Census.resetPeak();
        }

        @Replace
        static long startedCount() {
            return started();
        }

        @Replace
        static Object lockOf(Thread thread) {
            Fiber fiber = JavaThread.of(thread).fiber;
            if (fiber == null || fiber.wait == Wait.PARK) {
                return JavaThread.of(thread).parkBlocker;
            }
            boolean isAtMonitor = fiber.wait == Wait.MONITOR || fiber.wait == Wait.NOTIFICATION;
            return isAtMonitor && !(fiber.subject instanceof ClassLocks.Lock) ? fiber.subject : null;
        }

        @Replace
        static Thread lockOwnerOf(Thread thread) {
            Object lock = lockOf(thread);
            if (lock == null || JavaThread.of(thread).fiber.wait == Wait.PARK) {
                return lock instanceof Deadlock.Ownable ownable ? ownable.exclusiveOwnerThread : null;
            }
            Fiber owner = Monitor.of(lock).owner;
            return owner == null ? null : owner.thread.asThread();
        }

        @Replace
        static long blockedCount(Thread thread) {
            take();
            return JavaThread.of(thread).blockedCount;
        }

        @Replace
        static long waitedCount(Thread thread) {
            take();
            return JavaThread.of(thread).waitedCount;
        }
    }
}
