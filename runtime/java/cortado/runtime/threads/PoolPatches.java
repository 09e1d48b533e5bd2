package cortado.runtime.threads;

import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithThreads;

/** Has a pool's worker give way now and then, even if it never runs out of tasks. */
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
