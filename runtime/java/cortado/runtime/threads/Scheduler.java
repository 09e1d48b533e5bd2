package cortado.runtime.threads;

import cortado.runtime.Target;
import cortado.runtime.host.Host;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Cold;
import cortado.runtime.link.RunTimeOnly;

/** Runs the threads that are ready, one after another, each until it waits or gives way. */
final class Scheduler {
    /** Stands for the host, which calls exports and can never be suspended. A {@link Callback} may replace it. */
    static Fiber host = hostFiber();

    static final FiberQueue READY = new FiberQueue();

    static Fiber current = host;

    /** The pinned thread on top of which the current one runs, if any. It is never in {@link #READY}. */
    private static Fiber beneath;

    /** A longer wait never ends, and so its deadline cannot overflow. */
    private static final long CENTURY = 100L * 365 * 24 * 3600 * 1_000_000_000;

    /** The ticks between two looks at the clock are adjusted to take between these nanoseconds. */
    private static final long SHORT_SLICE = 50_000;

    private static final long LONG_SLICE = 1_000_000;
    private static final int MAX_TICKS = 1 << 14;

    /** While a thread is ready, another that spins is probably waiting for it. */
    private static final int TICKS_WHILE_OTHERS_WAIT = 64;

    private static int ticksPerSlice = TICKS_WHILE_OTHERS_WAIT;
    private static int ticksLeft = TICKS_WHILE_OTHERS_WAIT;
    private static long sliceStart;

    private Scheduler() {}

    private static Fiber hostFiber() {
        Fiber fiber = new Fiber(JavaThread.of(ThreadPatch.mainThread()));
        fiber.thread.fiber = fiber;
        fiber.pins = 1;
        return fiber;
    }

    static long now() {
        return Threading.hasEventLoop ? EventLoop.now() : Host.monotonicNanos();
    }

    /** Compiled code calls this on entering an export that may wait. */
    static void pin() {
        current.pins++;
    }

    /** Stops the current thread until it is woken, or so many nanoseconds have passed. */
    static void block(Wait reason, Object subject, long nanos) {
        Fiber fiber = current;
        if (nanos != Timeouts.FOR_EVER && nanos < CENTURY) {
            Timers.add(fiber, now() + nanos);
        }
        fiber.subject = subject;
        fiber.setWait(reason, nanos != Timeouts.FOR_EVER);
        if (fiber.pins == 0) {
            Frames.suspend();
        } else {
            waitInPlace(fiber, nanos != Timeouts.FOR_EVER);
        }
    }

    /** Runs the other threads on top of one that cannot be suspended. */
    private static void waitInPlace(Fiber fiber, boolean isTimed) {
        while (fiber.wait != null) {
            if (!Callback.mustDetach(fiber.wait) && runNextInPlace() || fiber.wait == null) {
                continue;
            }
            if (Callback.canDetach(fiber.wait)) {
                Callback.detach(isTimed);
                return;
            }
            if (Threading.hasEventLoop) {
                wake(fiber);
                throw EventLoop.cannotWait();
            }
            idle();
        }
    }

    private static boolean runNextInPlace() {
        Fiber outer = beneath;
        beneath = current;
        boolean wasReady = runNext();
        beneath = outer;
        return wasReady;
    }

    /** For a host that can wait. */
    static void runToEnd() {
        while (true) {
            if (!runNext()) {
                idle();
            }
        }
    }

    private static void idle() {
        Fiber sleeper = Timers.first();
        if (Target.isComponent && HostWaits.arePending()) {
            HostWaits.poll(sleeper == null ? Timeouts.FOR_EVER : Math.max(0, sleeper.deadline - now()));
        } else if (sleeper != null) {
            Host.sleep(Math.max(0, sleeper.deadline - now()));
        } else if (!Target.isHandler || !Settling.endStall()) {
            Deadlock.report();
        }
    }

    /** Says whether a thread was ready. */
    static boolean runNext() {
        if (Timers.first() != null) {
            wakeSleepers(now());
        }
        Fiber next = READY.first;
        if (next == null) {
            return false;
        }
        HostWaits.pollIfDue();
        READY.remove(next);
        Fiber outer = current;
        current = next;
        Preemption.switchTo(next);
        Frames.run(next);
        current = outer;
        return true;
    }

    private static void wakeSleepers(long now) {
        for (Fiber due; (due = Timers.first()) != null && due.deadline <= now; ) {
            wake(due);
        }
    }

    static void endWait(Fiber fiber) {
        Timers.cancel(fiber);
        fiber.leaveQueue();
        fiber.subject = null;
        fiber.setWait(null, false);
    }

    /** Ends the wait of a fiber, and lets it run. */
    static void wake(Fiber fiber) {
        endWait(fiber);
        if (fiber.pins == 0) {
            READY.add(fiber);
            ticksLeft = Math.min(ticksLeft, TICKS_WHILE_OTHERS_WAIT);
            if (Threading.hasEventLoop) {
                EventLoop.requestTurn();
            }
        }
    }

    /** Compiled code calls this on each trip of a loop that may be waiting for another thread. */
    @RunTimeOnly
    static void tick() {
        if (Threading.isStressed && current.pins == 0) {
            goLast();
        } else if (--ticksLeft < 0) {
            endSlice();
        }
    }

    @Cold
    private static void endSlice() {
        long now = now();
        if (now - sliceStart > LONG_SLICE) {
            ticksPerSlice = Math.max(1, ticksPerSlice / 4);
        } else if (now - sliceStart < SHORT_SLICE) {
            ticksPerSlice = Math.min(MAX_TICKS, 2 * ticksPerSlice);
        }
        sliceStart = now;
        ticksLeft = READY.first == null ? ticksPerSlice : Math.min(ticksPerSlice, TICKS_WHILE_OTHERS_WAIT);
        giveWay(now);
    }

    /** Lets all threads that are ready run first, and the event loop if that is due. */
    static void giveWay(long now) {
        wakeSleepers(now);
        HostWaits.pollIfDue();
        if (current.pins != 0) {
            giveWayInPlace();
        } else if (READY.first != null || beneath != null && beneath.wait == null
                || Threading.hasEventLoop && EventLoop.isTurnOver(now)) {
            goLast();
        }
    }

    /** Runs the threads that are ready on top of the current one. */
    @RunTimeOnly
    static void giveWayInPlace() {
        for (int left = Math.max(1, READY.size); left > 0; left--) {
            runNextInPlace();
        }
    }

    private static void goLast() {
        READY.add(current);
        Frames.suspend();
    }
}
