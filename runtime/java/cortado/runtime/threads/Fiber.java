package cortado.runtime.threads;

/** What the scheduler knows of a live thread. */
final class Fiber {
    JavaThread thread;

    /** Its saved frames, innermost first. While it runs, those that it has not returned to yet. */
    Frames.Frame top;

    /** How many callers that cannot be suspended it has on the engine's stack. */
    int pins;

    /** Null unless it waits. */
    Wait wait;

    /** What it waits for, if that is an object. */
    Object subject;

    /** Identifies the promise that it waits for. */
    int ticket;

    /** The units of work that it may do between two readings of the clock. */
    int allowance = Preemption.FIRST_ALLOWANCE;

    boolean hasPermit;
    Object[] scopedValueCache;

    /** The queue that it stands in, and its neighbours there. */
    FiberQueue queue;

    Fiber ahead;
    Fiber behind;

    /** Its neighbours among all live fibers. */
    Fiber older;

    Fiber younger;

    /** Its place among the {@link Timers}, or zero, and what that is sorted by. */
    int timer;

    long deadline;
    long timerSerial;

    Fiber(JavaThread thread) {
        this.thread = thread;
    }

    /** Notes why it waits, or with null that it does not, and has its thread's state show that. */
    void setWait(Wait reason, boolean isTimed) {
        wait = reason;
        Census.countWait(thread, reason);
        // The last thread has ended by the time that it waits for the shutdown hooks.
        if (thread.fiber == this) {
            // HotSpot shows a thread that waits for a class's initialiser as runnable.
            boolean looksRunnable = reason == null || subject instanceof ClassLocks.Lock;
            thread.setStatus(looksRunnable ? JavaThread.RUNNABLE : reason.status(isTimed));
        }
    }

    void unpark() {
        hasPermit = true;
        if (wait == Wait.PARK) {
            Scheduler.wake(this);
        }
    }

    void leaveQueue() {
        if (queue != null) {
            queue.remove(this);
        }
    }
}
