package cortado.runtime.threads;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;
import java.util.Objects;

/** The natives of {@code Thread}, on the scheduler. The JDK binds each virtual thread to one of these. */
@Patch("java/lang/Thread")
@WithThreads
final class JavaThread {
    /** The states, in the bits of the JVM Tool Interface. */
    static final int TERMINATED = 0x2;

    static final int RUNNABLE = 0x5;
    static final int WAITING = 0x91;
    static final int TIMED_WAITING = 0xa1;
    static final int BLOCKED = 0x401;

    /** Null unless the thread is alive. */
    Fiber fiber;

    @Alias
    long tid;

    @Alias
    Object parkBlocker;

    @Alias
    private long eetop;

    @Alias
    @Jdk(until = 18)
    private int threadStatus;

    @Alias
    @Jdk(since = 19)
    private FieldHolder holder;

    @Patch("java/lang/Thread$FieldHolder")
    @Jdk(since = 19)
    static final class FieldHolder {
        @Alias
        int threadStatus;
    }

    @Patch("java/lang/ThreadGroup")
    @Jdk(until = 18)
    static final class Group {
        @Alias
        native void add(Thread thread);
    }

    static JavaThread of(Thread thread) {
        return (JavaThread) (Object) thread;
    }

    Thread asThread() {
        return (Thread) (Object) this;
    }

    void attach(Fiber own) {
        fiber = own;
        eetop = 1;
        setStatus(RUNNABLE);
    }

    void detach() {
        fiber = null;
        eetop = 0;
        setStatus(TERMINATED);
    }

    void setStatus(int status) {
        if (Release.feature() < 19) {
            threadStatus = status;
        } else {
            holder.threadStatus = status;
        }
    }

    /** Does for a thread that is not started in the usual way what {@code start} would. */
    void joinGroup() {
        if (Release.feature() < 19) {
            ((Group) (Object) asThread().getThreadGroup()).add(asThread());
        }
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
            return new Exception().getStackTrace();
        }
        return fiber == null ? new StackTraceElement[0] : SavedTraces.of(fiber);
    }

    @Replace
    private static StackTraceElement[][] dumpThreads(Thread[] threads) {
        StackTraceElement[][] traces = new StackTraceElement[threads.length][];
        for (int i = 0; i < threads.length; i++) {
            traces[i] = threads[i].getStackTrace();
        }
        return traces;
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
