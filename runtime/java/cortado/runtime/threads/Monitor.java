package cortado.runtime.threads;

import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;

/** The lock and the wait set of an object, made when it is first locked. The lock passes to threads in turn. */
final class Monitor {
    Fiber owner;
    private int depth;

    /** These are null until a thread needs them. */
    private FiberQueue entering;

    private FiberQueue waiting;

    /** Objects have the field only in programs with threads. */
    @Patch("java/lang/Object")
    @WithThreads
    static final class Holder {
        Monitor monitor;

        @Replace("notify")
        @RunTimeOnly
        void wakeOne() {
            heldBy(this).transfer(1);
        }

        @Replace("notifyAll")
        @RunTimeOnly
        void wakeAll() {
            heldBy(this).transfer(Integer.MAX_VALUE);
        }

        @Replace("wait")
        @RunTimeOnly
        void await(long millis) throws InterruptedException {
            long nanos = Timeouts.ofWait(millis);
            heldBy(this).await(this, nanos);
        }
    }

    /** Null if the object has never been locked. */
    static Monitor of(Object object) {
        return ((Holder) object).monitor;
    }

    /** Compiled code calls this and {@link #exit}, unless nobody can tell. */
    @Cold
    static void enter(Object object) {
        Holder holder = (Holder) object;
        if (holder.monitor == null) {
            holder.monitor = new Monitor();
        }
        holder.monitor.lock(object);
    }

    @Cold
    static void exit(Object object) {
        Monitor monitor = of(object);
        if (monitor != null && monitor.owner == Scheduler.current) {
            monitor.unlock();
        } else if (Scheduler.current.pins == 0) {
            // A pinned thread may have been unable to get the lock back after a wait, and is throwing already.
            throw notOwner();
        }
    }

    /** The compiler keeps the monitors that the program may hold when it gets here. */
    @RunTimeOnly
    static boolean holds(Object object) {
        Monitor monitor = of(object);
        return monitor != null && monitor.owner == Scheduler.current;
    }

    static Monitor heldBy(Object object) {
        if (!holds(object)) {
            throw notOwner();
        }
        return of(object);
    }

    private static IllegalMonitorStateException notOwner() {
        return new IllegalMonitorStateException("current thread is not owner");
    }

    void lock(Object subject) {
        if (owner == null) {
            owner = Scheduler.current;
        } else if (owner != Scheduler.current) {
            lineUp(Scheduler.current);
            Scheduler.block(Wait.MONITOR, subject, Timeouts.FOR_EVER);
        }
        depth++;
        Callback.countHolds(1);
    }

    void unlock() {
        Callback.countHolds(-1);
        if (--depth == 0) {
            owner = entering == null ? null : entering.first;
            if (owner != null) {
                Scheduler.wake(owner);
            }
        }
    }

    private void lineUp(Fiber fiber) {
        entering = entering == null ? new FiberQueue() : entering;
        entering.add(fiber);
    }

    void await(Object subject, long nanos) throws InterruptedException {
        Fiber fiber = Scheduler.current;
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        int held = depth;
        depth = 1;
        unlock();
        waiting = waiting == null ? new FiberQueue() : waiting;
        waiting.add(fiber);
        boolean wasNotified;
        try {
            Scheduler.block(Wait.NOTIFICATION, subject, nanos);
            wasNotified = owner == fiber;
        } finally {
            lock(subject);
            depth = held;
        }
        // Throwing after a notification would lose it.
        if (!wasNotified && Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /** Has so many of the waiting threads queue for the lock. */
    void transfer(int count) {
        for (; count > 0 && waiting != null && waiting.first != null; count--) {
            Fiber fiber = waiting.first;
            waiting.remove(fiber);
            Timers.cancel(fiber);
            fiber.setWait(Wait.MONITOR, false);
            lineUp(fiber);
        }
    }
}
