package cortado.runtime.threads;

import cortado.runtime.Target;
import cortado.runtime.host.Canonical;
import cortado.runtime.link.Cold;
import cortado.runtime.link.RunTimeOnly;

/** Ends the time slice of a thread that computes. Compiled code counts its work: see {@code preemption.rs}. */
final class Preemption {
    static final int FIRST_ALLOWANCE = 64;

    private static final long SLICE_NANOS = 2_000_000;

    /** A thread's allowance doubles, up to the maximum, while it takes less time than this to use it up. */
    private static final long SHORT_NANOS = 100_000;

    private static final int MAX_ALLOWANCE = 1 << 14;

    /** Whether there can be more than one thread. If the analysis finds that there cannot, no code counts its work. */
    private static boolean isNeeded;

    /** The units of work that the running thread may do before the clock is read again. */
    private static int workLeft;

    private static long lastReading;
    private static long sliceEnd;

    private Preemption() {}

    static void enable() {
        isNeeded = true;
    }

    static void switchTo(Fiber fiber) {
        workLeft = fiber.allowance;
    }

    /** Compiled code calls this in loops and recursions that may run for long. */
    @RunTimeOnly
    static void charge(int work) {
        if ((workLeft -= work) < 0 && isNeeded) {
            readClock();
        }
    }

    @Cold
    private static void readClock() {
        Fiber fiber = Scheduler.current;
        long now = Scheduler.now();
        if (now - lastReading > SLICE_NANOS) {
            fiber.allowance = Math.max(1, fiber.allowance / 4);
        } else if (now - lastReading < SHORT_NANOS) {
            fiber.allowance = Math.min(MAX_ALLOWANCE, 2 * fiber.allowance);
        }
        lastReading = now;
        workLeft = fiber.allowance;
        // A synchronous call from the host runs to its end, unless it waits. So does a use of a component's arena,
        // which is freed only when no thread needs it.
        if (now >= sliceEnd && fiber.pins == 0 && !(Target.isComponent && Canonical.isInUse())) {
            sliceEnd = now + SLICE_NANOS;
            Scheduler.giveWay(now);
        }
    }
}
