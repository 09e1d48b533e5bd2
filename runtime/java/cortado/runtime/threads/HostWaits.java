package cortado.runtime.threads;

import cortado.runtime.Target;
import cortado.runtime.host.Pollable;
import cortado.runtime.host.WasiPoll;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/**
 * The threads that wait for a {@link Pollable}.
 *
 * <p>A component's {@code poll} takes time for each pollable that it is given. So that many idle connections do not
 * slow a busy one down, most polls take only the latest few, and all of them get a turn at intervals that grow with
 * their number.
 */
final class HostWaits {
    /** While threads are ready, the host is polled this often. */
    private static final long BUSY_INTERVAL_NANOS = 250_000;

    private static final int RECENT = 32;

    /** Several times what a pollable adds to the time of a poll. */
    private static final long NANOS_PER_POLLABLE = 10_000;

    /** The host's pollables that threads wait for, in a list. Without any, this is null to the analysis. */
    private static Watched newest;

    private static int watchedCount;
    private static long nextBusyPoll;
    private static long nextFullPoll;

    private HostWaits() {}

    /** A place in the list of those who wait for one pollable. */
    static final class Waiter {
        /** Holds the fiber while it waits. A {@link Callback} may put another in its place. */
        final FiberQueue seat;

        Waiter next;

        Waiter(FiberQueue seat, Waiter next) {
            this.seat = seat;
            this.next = next;
        }
    }

    @Patch("cortado/runtime/host/Pollable")
    @WithThreads
    static final class Watched {
        Waiter waiters;
        Watched older;
        Watched newer;

        @Replace
        private static void block(Watched[] pollables, int count, long nanos, boolean isInterruptible) {
            FiberQueue seat = new FiberQueue();
            seat.add(Scheduler.current);
            for (int i = 0; i < count; i++) {
                join(pollables[i], seat);
            }
            if (Threading.hasEventLoop) {
                // The end of a turn tells the loader that events are expected.
                EventLoop.requestTurn();
            }
            try {
                Scheduler.block(isInterruptible ? Wait.INTERRUPTIBLE_INPUT : Wait.INPUT, null, nanos);
            } finally {
                for (int i = 0; i < count; i++) {
                    leave(pollables[i], seat);
                }
            }
        }

        @Replace
        private void wakeWaiters() {
            for (Waiter waiter = waiters; waiter != null; waiter = waiter.next) {
                if (waiter.seat.first != null) {
                    Scheduler.wake(waiter.seat.first);
                }
            }
            waiters = null;
            unwatch(this);
        }

        Pollable asPollable() {
            return (Pollable) (Object) this;
        }
    }

    static void join(Watched pollable, FiberQueue seat) {
        if (pollable.waiters == null && pollable.asPollable().isHosted()) {
            pollable.older = newest;
            if (newest != null) {
                newest.newer = pollable;
            }
            newest = pollable;
            watchedCount++;
        }
        pollable.waiters = new Waiter(seat, pollable.waiters);
    }

    static void leave(Watched pollable, FiberQueue seat) {
        Waiter before = null;
        for (Waiter waiter = pollable.waiters; waiter != null; waiter = waiter.next) {
            if (waiter.seat != seat) {
                before = waiter;
            } else if (before == null) {
                pollable.waiters = waiter.next;
            } else {
                before.next = waiter.next;
            }
        }
        if (pollable.waiters == null) {
            unwatch(pollable);
        }
    }

    static void unwatch(Watched pollable) {
        if (pollable == newest) {
            newest = pollable.older;
        } else if (pollable.newer != null) {
            pollable.newer.older = pollable.older;
        } else {
            return;
        }
        if (pollable.older != null) {
            pollable.older.newer = pollable.newer;
        }
        pollable.older = null;
        pollable.newer = null;
        watchedCount--;
    }

    /** Whether the host may yet wake a thread. */
    static boolean arePending() {
        return newest != null;
    }

    /** Forgets the waits of threads that have been dropped. */
    static void dropAll() {
        while (newest != null) {
            newest.waiters = null;
            unwatch(newest);
        }
    }

    /** Keeps threads that are always ready from starving those that wait. An event loop does that by its turns. */
    static void pollIfDue() {
        if (Target.isComponent && arePending() && Scheduler.now() >= nextBusyPoll) {
            poll(0);
        }
    }

    /** Blocks a component until it has woken a thread, or for at most so long. Some waits must be pending. */
    static void poll(long nanos) {
        long untilFullPoll = watchedCount <= RECENT ? 0 : nextFullPoll - Scheduler.now();
        boolean isFull = untilFullPoll <= 0;
        Pollable[] pollables = new Pollable[isFull ? watchedCount : RECENT];
        Watched next = newest;
        for (int i = 0; i < pollables.length; i++, next = next.older) {
            pollables[i] = next.asPollable();
        }
        boolean endsInTime = isFull || nanos != Timeouts.FOR_EVER && nanos < untilFullPoll;
        WasiPoll.poll(pollables, pollables.length, endsInTime ? nanos : untilFullPoll);
        long now = Scheduler.now();
        nextBusyPoll = now + BUSY_INTERVAL_NANOS;
        if (isFull) {
            nextFullPoll = now + watchedCount * NANOS_PER_POLLABLE;
        }
    }
}
