package cortado.runtime.threads;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/** What the JDK's pools need on the scheduler. A worker ticks, so that it gives way even if it always has a task. */
final class PoolPatches {
    private PoolPatches() {}

    @Patch("java/util/concurrent/ThreadPoolExecutor")
    @WithThreads
    static final class ExecutorPatch {
        @Replace
        private Runnable getTask() {
            Scheduler.tick();
            return takeTask();
        }

        @Original("getTask")
        private native Runnable takeTask();
    }

    /**
     * A thread that joins another's failed task may throw a new exception of the same class, caused by the first. The
     * JDK looks for a constructor by reflection; this knows those of the commonest classes, and copies no others.
     */
    @Patch("java/util/concurrent/ForkJoinTask$Aux")
    @WithThreads
    static final class FailurePatch {
        @Alias
        Thread thread;

        @Alias
        Throwable ex;

        @Replace
        Throwable toRethrow() {
            Class<?> type = ex == null || thread == Thread.currentThread() ? null : ex.getClass();
            if (type == RuntimeException.class) {
                return new RuntimeException(ex);
            } else if (type == IllegalArgumentException.class) {
                return new IllegalArgumentException(ex);
            } else if (type == IllegalStateException.class) {
                return new IllegalStateException(ex);
            } else if (type == UnsupportedOperationException.class) {
                return new UnsupportedOperationException(ex);
            } else if (type == ArithmeticException.class) {
                return new ArithmeticException().initCause(ex);
            }
            return type == NullPointerException.class ? new NullPointerException().initCause(ex) : ex;
        }
    }

    @Patch("java/util/concurrent/ForkJoinTask")
    @WithThreads
    static final class TaskPatch {
        @Replace("doExec")
        @Jdk(until = 21)
        int tickAndExecuteForStatus() {
            Scheduler.tick();
            return executeForStatus();
        }

        @Replace("doExec")
        @Jdk(since = 22)
        void tickAndExecute() {
            Scheduler.tick();
            execute();
        }

        @Original("doExec")
        @Jdk(until = 21)
        private native int executeForStatus();

        @Original("doExec")
        @Jdk(since = 22)
        private native void execute();
    }
}
