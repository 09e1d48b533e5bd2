package cortado.runtime.threads;

import cortado.runtime.host.LoaderEvents;
import cortado.runtime.host.SharedMappings;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Import;
import cortado.runtime.link.RunTimeOnly;

/** The scheduler's side of a JavaScript host. The loader's is {@code threads.mjs}. */
final class EventLoop {
    private static final String LOADER = "js";

    /** How many nanoseconds threads may run before the host gets to handle its events. */
    private static final long TURN = 8_000_000;

    /** How often a turn may ask whether it is over. Some hosts stop the clock while code runs. */
    private static final int CHECKS_PER_TURN = 16_384;

    /** A host's timers are too coarse for a shorter wait. */
    private static final long SHORTEST_TIMEOUT = 500_000;

    private static final int BUCKETS = 256;

    /** Whether a turn is under way, or one has been asked for without delay. */
    private static boolean isBusy;

    private static long turnEnd;
    private static int checksLeft;

    /** The fibers that wait for a promise, hashed by ticket. A {@code HashMap} would add a third to a small module. */
    private static FiberQueue[] awaiting;

    private static int tickets;

    private EventLoop() {}

    /** Replaces the last request for a turn. With a negative time, there is nothing to do until the host acts. */
    @Import(module = LOADER, name = "schedule#")
    private static native void schedule(double milliseconds, boolean keepsHostAlive);

    @Import(module = LOADER, name = "finish#")
    private static native void finish(int status);

    @Import(module = LOADER, name = "now#")
    private static native double milliseconds();

    static long now() {
        return (long) (milliseconds() * 1e6);
    }

    static void requestTurn() {
        if (!isBusy) {
            isBusy = true;
            schedule(0, true);
        }
    }

    static boolean isTurnOver(long now) {
        return now >= turnEnd || --checksLeft < 0;
    }

    /** The loader calls this as {@link #schedule} asks. */
    static void turn() {
        isBusy = true;
        turnEnd = now() + TURN;
        checksLeft = CHECKS_PER_TURN;
        LoaderEvents.deliver();
        boolean mayHaveMore = true;
        while (mayHaveMore) {
            mayHaveMore = Scheduler.runNext() && !isTurnOver(now());
        }
        SharedMappings.flush();
        LoaderEvents.deliver();
        Fiber sleeper = Timers.first();
        long nanos = sleeper == null ? Long.MAX_VALUE : sleeper.deadline - now();
        isBusy = Scheduler.READY.first != null || nanos < SHORTEST_TIMEOUT;
        // While threads wait for the host, a distant timer keeps it alive, and keeps it from seeing a deadlock.
        boolean needsTimer = sleeper != null || HostWaits.arePending();
        schedule(isBusy ? 0 : needsTimer ? nanos / 1e6 : -1, LifeCycle.keepsHostAlive());
    }

    /** The loader calls this once it knows that nothing will wake a thread. */
    static void giveUp() {
        Deadlock.report();
    }

    /** Settles the promise of {@code main}. The loader decides whether daemon threads get further turns. */
    static void endMain(int status) {
        turnEnd = 0;
        finish(status);
    }

    /** The loader calls this when an exit or a trap has cut a turn short, since JavaScript may go on calling in. */
    static void abandon() {
        isBusy = false;
        Frames.discard();
        LifeCycle.dropAll();
        HostWaits.dropAll();
    }

    static IllegalStateException cannotWait() {
        return new IllegalStateException(Callback.isRunning()
                ? "a callback within a call from Java cannot block while it holds a lock, or in Object.wait"
                : "a synchronous call from JavaScript cannot block; use @Export(async = true) or a void lambda");
    }

    /** Comes before the call of an asynchronous import. */
    @RunTimeOnly
    static int newTicket() {
        if (Scheduler.current.pins != 0 && !Callback.canDetach(Wait.PROMISE)) {
            throw cannotWait();
        }
        return ++tickets;
    }

    static void await(int ticket) {
        Scheduler.current.ticket = ticket;
        bucketOf(ticket).add(Scheduler.current);
        Scheduler.block(Wait.PROMISE, null, Timeouts.FOR_EVER);
    }

    /** The loader calls this when the promise that goes with a ticket is done. */
    static void settled(int ticket) {
        for (Fiber fiber = bucketOf(ticket).first; fiber != null; fiber = fiber.behind) {
            if (fiber.ticket == ticket) {
                Scheduler.wake(fiber);
                return;
            }
        }
    }

    private static FiberQueue bucketOf(int ticket) {
        awaiting = awaiting == null ? new FiberQueue[BUCKETS] : awaiting;
        int index = ticket & BUCKETS - 1;
        if (awaiting[index] == null) {
            awaiting[index] = new FiberQueue();
        }
        return awaiting[index];
    }
}
