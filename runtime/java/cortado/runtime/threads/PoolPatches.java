package cortado.runtime.threads;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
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

    @Patch("java/util/concurrent/ForkJoinPool")
    @WithThreads
    @Jdk(since = 19)
    static final class NumberingPatch {
        @Alias
        private static int poolIds;

        @Replace
        @RunTimeOnly
        private static int getAndAddPoolIds(int count) {
            poolIds += count;
            return poolIds - count;
        }
    }

    @Patch("jdk/internal/misc/Unsafe")
    @WithThreads
    static final class StaticFields {
        @Alias
        native long objectFieldOffset(java.lang.reflect.Field field);

        @Replace
        private Object staticFieldBase0(java.lang.reflect.Field field) {
            return field.getDeclaringClass();
        }

        @Replace
        private long staticFieldOffset0(java.lang.reflect.Field field) {
            return objectFieldOffset(field);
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
