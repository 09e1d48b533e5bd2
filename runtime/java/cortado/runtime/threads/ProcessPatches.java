package cortado.runtime.threads;

import cortado.runtime.Launcher;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.link.WithThreads;
import java.util.List;

/** Changes what the rest of the runtime does for a program with one thread. */
final class ProcessPatches {
    private ProcessPatches() {}

    @Patch("cortado/runtime/Launcher")
    @WithThreads
    static final class LauncherPatch {
        @Replace
        static void finish() {
            LifeCycle.endMain(0);
        }

        @Replace
        private static void fail() {
            LifeCycle.endMain(1);
        }
    }

    /** {@code printStackTrace} would give every object of every program with threads a field for its identity hash. */
    @Patch("java/lang/ThreadGroup")
    @WithThreads
    static final class GroupPatch {
        @Alias
        private ThreadGroup parent;

        @Replace
        void uncaughtException(Thread thread, Throwable exception) {
            Thread.UncaughtExceptionHandler next =
                    parent != null ? parent : Thread.getDefaultUncaughtExceptionHandler();
            if (next != null) {
                next.uncaughtException(thread, exception);
            } else {
                Launcher.print(thread, exception);
            }
        }
    }

    @Patch("java/lang/Runtime")
    @WithThreads
    static final class Process {
        /** Pools are sized by this, and their tasks may count on a few of them waiting at the same time. */
        private static final int PROCESSORS = 4;

        @Replace
        @RunTimeOnly
        void exit(int status) {
            LifeCycle.exit(status);
        }

        @Replace
        int availableProcessors() {
            return PROCESSORS;
        }
    }

    @Patch("cortado/runtime/lang/ShutdownHooks")
    @WithThreads
    static final class HooksPatch {
        @Replace
        private static void runAll(List<Thread> hooks) {
            for (Thread hook : hooks) {
                if (hook.getState() == Thread.State.NEW) {
                    hook.start();
                }
            }
            for (Thread hook : hooks) {
                outlast(hook);
            }
        }

        private static void outlast(Thread hook) {
            while (hook.isAlive()) {
                try {
                    hook.join();
                } catch (InterruptedException ignored) {
                    // Nothing cuts the hooks short.
                }
            }
        }
    }

    @Patch("cortado/runtime/internal/Parking")
    @WithThreads
    static final class ParkingPatch {
        @Replace
        @RunTimeOnly
        static void park(boolean isAbsolute, long time) {
            long nanos = Timeouts.ofPark(isAbsolute, time);
            if (!Scheduler.current.hasPermit && !Thread.currentThread().isInterrupted() && nanos != 0) {
                Scheduler.block(Wait.PARK, null, nanos);
            }
            Scheduler.current.hasPermit = false;
        }

        @Replace
        @RunTimeOnly
        static void unpark(Object thread) {
            if (thread != null) {
                JavaThread target = (JavaThread) thread;
                if (target.fiber != null) {
                    target.fiber.unpark();
                }
                Callback.unparkOffshoots(target);
            }
        }
    }

    @Patch("cortado/runtime/Futures")
    @WithThreads
    static final class FuturesPatch {
        /** The end of a turn sets the timer again, which a sleeping daemon thread alone would not have Node wait for. */
        @Replace
        private static void keepHostAlive() {
            EventLoop.requestTurn();
        }
    }
}
