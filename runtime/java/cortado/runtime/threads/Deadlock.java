package cortado.runtime.threads;

import cortado.runtime.host.Host;
import cortado.runtime.io.StandardStream;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Patch;
import cortado.runtime.traces.Backtrace;
import cortado.runtime.traces.Traces;

/** Ends a program whose threads all wait for good, and says who waits for what. */
@Cold
final class Deadlock {
    private static final int MAX_THREADS_LISTED = 100;

    private Deadlock() {}

    @Patch("java/util/concurrent/locks/AbstractOwnableSynchronizer")
    static final class Ownable {
        @Alias
        Thread exclusiveOwnerThread;
    }

    /** It writes to the host itself, since {@code System.err} may be one of the things that threads wait for. */
    static void report() {
        StringBuilder text = new StringBuilder("Deadlock: every thread waits, and nothing can wake one");
        int count = 0;
        if (Scheduler.host.wait != null) {
            describe(Scheduler.host, text);
        }
        for (Fiber fiber = LifeCycle.oldest; fiber != null; fiber = fiber.younger) {
            if (++count <= MAX_THREADS_LISTED) {
                describe(fiber, text);
            }
        }
        if (count > MAX_THREADS_LISTED) {
            text.append("\n  and ").append(count - MAX_THREADS_LISTED).append(" more");
        }
        StandardStream.report(text.toString());
        Host.exit(1);
    }

    private static void describe(Fiber fiber, StringBuilder text) {
        text.append("\n  ").append(name(fiber.thread.asThread())).append(' ').append(predicament(fiber));
        Backtrace backtrace = Traces.ofSavedFrames(SavedTraces.withFrames(null, fiber));
        backtrace = Traces.withInterpretedFrames(backtrace, fiber.thread.asThread());
        text.append(backtrace == null ? "" : backtrace.lines());
    }

    private static String predicament(Fiber fiber) {
        Object subject = fiber.subject;
        if (fiber.wait == Wait.MONITOR) {
            return subject instanceof ClassLocks.Lock lock
                    ? "waits for a class that " + owner(lock.monitor) + " is initialising"
                    : "waits to lock " + name(subject) + ", which " + owner(Monitor.of(subject)) + " holds";
        } else if (fiber.wait == Wait.NOTIFICATION) {
            return subject instanceof Thread
                    ? "waits for " + name(subject) + " to end"
                    : "waits to be notified on " + name(subject);
        } else if (fiber.wait == Wait.PARK) {
            return parked(fiber.thread.parkBlocker);
        } else if (fiber.wait == Wait.PROMISE) {
            return "waits for a promise";
        } else if (fiber.wait == Wait.INPUT || fiber.wait == Wait.INTERRUPTIBLE_INPUT) {
            return "waits for a pipe or a selector";
        }
        return fiber.wait == Wait.SLEEP ? "sleeps for ever" : "waits in System.exit for the shutdown hooks";
    }

    private static String parked(Object blocker) {
        if (blocker instanceof Ownable lock && lock.exclusiveOwnerThread != null) {
            return "waits to lock " + name(lock) + ", which " + name(lock.exclusiveOwnerThread) + " holds";
        }
        return blocker == null ? "is parked" : "waits for " + name(blocker);
    }

    private static String owner(Monitor monitor) {
        return name(monitor.owner.thread.asThread());
    }

    /** Runs none of the program's code. */
    private static String name(Object object) {
        if (object instanceof Thread thread) {
            return thread.getName().isEmpty() ? "thread #" + JavaThread.of(thread).tid : '"' + thread.getName() + '"';
        }
        return object instanceof Class<?> type ? "the class " + type.getName() : "a " + object.getClass().getName();
    }
}
