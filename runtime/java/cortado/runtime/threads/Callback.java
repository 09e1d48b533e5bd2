package cortado.runtime.threads;

import cortado.runtime.Futures;
import cortado.runtime.link.Cache;

/**
 * A call from JavaScript that may return before it has finished, because nobody needs its result at once.
 *
 * <p>It starts like any synchronous call, pinned on its caller's thread, so it costs little unless it blocks. If it
 * does, it is <em>detached</em>: its frames are saved as a thread of their own, and JavaScript goes on.
 */
final class Callback {
    /** The pins of the host's fiber inside one call from the event loop. */
    private static final int OUTERMOST_PINS = 2;

    /** The attached callbacks on the engine's stack. In a program without callbacks it is null to the analysis. */
    @Cache
    private static Callback innermost;

    /** The fiber whose frames are being saved. */
    private static Fiber leaving;

    private final Callback outer = innermost;
    private final Fiber fiber = Scheduler.current;
    private final int pins = fiber.pins;

    /** Zero if it has released just the monitors and locks that it has taken. */
    private long holds;

    private Callback() {}

    /** A callback that was detached while it parked. Others know it by the thread on which it began. */
    static final class Offshoot {
        final JavaThread thread;
        Offshoot next;

        Offshoot(JavaThread thread, Offshoot next) {
            this.thread = thread;
            this.next = next;
        }
    }

    /** Compiled code calls this before the callback, and {@link #leave} or {@link #fail} after it. */
    static void enter() {
        innermost = new Callback();
    }

    static void leave() {
        if (isAttached()) {
            innermost = innermost.outer;
        } else {
            LifeCycle.end();
        }
    }

    static void fail(Throwable exception) throws Throwable {
        if (isAttached()) {
            innermost = innermost.outer;
            throw exception;
        }
        LifeCycle.reportUncaught(Scheduler.current.thread, exception);
        LifeCycle.end();
    }

    private static boolean isAttached() {
        return innermost != null && innermost.fiber == Scheduler.current;
    }

    static void countHolds(long change) {
        if (isAttached()) {
            innermost.holds += change;
        }
    }

    /** Whether JavaScript's latest call into the running fiber is a callback. */
    static boolean isRunning() {
        return isAttached() && innermost.pins == Scheduler.current.pins;
    }

    /** Whether the running code is a callback that can go on waiting for this reason after JavaScript has gone on. */
    static boolean canDetach(Wait reason) {
        return isRunning() && (innermost.isOutermost() || innermost.holds == 0 && reason != Wait.NOTIFICATION);
    }

    /** Whether a callback should not first run other threads in its place, since they may not end its wait. */
    static boolean mustDetach(Wait reason) {
        boolean needsEventLoop = reason == Wait.PROMISE || reason == Wait.SLEEP || reason == Wait.INPUT
                || reason == Wait.INTERRUPTIBLE_INPUT || reason == Wait.PARK && Futures.awaitsPromise();
        return canDetach(reason) && needsEventLoop;
    }

    static boolean isLeaving(Fiber fiber) {
        return leaving != null && leaving == fiber;
    }

    /** Lets JavaScript go on while the current fiber waits, and returns when that wait is over. */
    static void detach(boolean isTimed) {
        Callback callback = innermost;
        innermost = callback.outer;
        Wait reason = callback.fiber.wait;
        Fiber fiber = callback.isOutermost() ? callback.takeHostThread() : callback.moveWaitToNewThread();
        LifeCycle.enlist(fiber);
        fiber.setWait(reason, isTimed);
        if (isTimed) {
            // The end of a turn sets the host's timer.
            EventLoop.requestTurn();
        }
        leaving = fiber;
        LifeCycle.handOver(fiber);
        leaving = null;
    }

    private boolean isOutermost() {
        return fiber == Scheduler.host && pins == OUTERMOST_PINS && outer == null;
    }

    /** The callback keeps its thread, and so the locks that it holds. The host gets another. */
    private Fiber takeHostThread() {
        Fiber host = new Fiber(JavaThread.of(new Thread("host")));
        host.thread.attach(host);
        host.pins = pins;
        fiber.pins = 0;
        Scheduler.host = host;
        Scheduler.current = host;
        return fiber;
    }

    /** The Java code below the callback still needs its thread. */
    private Fiber moveWaitToNewThread() {
        Fiber moved = new Fiber(LifeCycle.newMember("callback"));
        moved.subject = fiber.subject;
        moved.ticket = fiber.ticket;
        if (fiber.queue != null) {
            fiber.queue.add(moved);
        }
        if (fiber.timer != 0) {
            Timers.add(moved, fiber.deadline);
        }
        if (fiber.wait == Wait.PARK) {
            fiber.thread.offshoots = new Offshoot(moved.thread, fiber.thread.offshoots);
        }
        Scheduler.endWait(fiber);
        return moved;
    }

    /** Passes the permit for a thread on to the callbacks that began on it. Parking may end for no reason. */
    static void unparkOffshoots(JavaThread thread) {
        Offshoot live = null;
        for (Offshoot offshoot = thread.offshoots, next; offshoot != null; offshoot = next) {
            next = offshoot.next;
            if (offshoot.thread.fiber != null) {
                offshoot.thread.fiber.unpark();
                offshoot.next = live;
                live = offshoot;
            }
        }
        thread.offshoots = live;
    }
}
