package cortado.runtime.threads;

import cortado.runtime.Release;
import cortado.runtime.lang.ThreadState;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;
import cortado.runtime.traces.Traces;
import java.util.Objects;

/** The natives of {@code Thread}, on the scheduler. The JDK binds each virtual thread to one of these. */
@Patch("java/lang/Thread")
@WithThreads
final class JavaThread extends ThreadState {
    /** Null unless the thread is alive. */
    Fiber fiber;

    Callback.Offshoot offshoots;

    // The census counts these.
    long blockedCount;
    long waitedCount;

    @Alias
    Object parkBlocker;

    static JavaThread of(Thread thread) {
        return (JavaThread) (Object) thread;
    }

    void attach(Fiber own) {
        fiber = own;
        setAlive(true);
    }

    void detach() {
        fiber = null;
        setAlive(false);
    }

    boolean isPlatform() {
        return Release.feature() < 19 || !isVirtual();
    }

    @Alias
    @Jdk(since = 19)
    native boolean isVirtual();

    @Alias
    native void exit();

    @Alias
    native void dispatchUncaughtException(Throwable exception);

    @Replace
    @RunTimeOnly
    static Thread currentThread() {
        return Scheduler.current.thread.asThread();
    }

    @Replace
    private void start0() {
        LifeCycle.start(this);
    }

    @Replace
    private void interrupt0() {
        if (fiber != null && fiber.wait != null && fiber.wait.isInterruptible()) {
            Scheduler.wake(fiber);
        }
    }

    /** All the ways of sleeping come here. */
    @Replace
    static void block(long nanos, String interruption) throws InterruptedException {
        if (!Thread.interrupted()) {
            Scheduler.block(Wait.SLEEP, null, nanos);
            if (!Thread.interrupted()) {
                return;
            }
        }
        throw new InterruptedException(interruption);
    }

    @Replace("yield")
    @RunTimeOnly
    static void giveWay() {
        Scheduler.giveWay(Scheduler.now());
    }

    @Replace
    static void onSpinWait() {
        Scheduler.tick();
    }

    @Replace
    static boolean holdsLock(Object lock) {
        return Monitor.holds(Objects.requireNonNull(lock));
    }

    @Replace
    private static Thread[] getThreads() {
        return LifeCycle.platformThreads();
    }

    @Replace
    StackTraceElement[] getStackTrace() {
        if (fiber == Scheduler.current) {
            return Traces.ofCallers().elements();
        }
        return fiber == null
                ? new StackTraceElement[0]
                : Traces.withInterpretedFrames(Traces.ofOtherThread(SavedTraces.withFrames(null, fiber)), asThread())
                        .elements();
    }

    @Replace
    @Jdk(since = 20)
    static Object[] scopedValueCache() {
        return Scheduler.current.scopedValueCache;
    }

    @Replace
    @Jdk(since = 20)
    static void setScopedValueCache(Object[] cache) {
        Scheduler.current.scopedValueCache = cache;
    }
}
