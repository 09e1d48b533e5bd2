package cortado.runtime.util;

import cortado.runtime.Release;
import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithoutThreads;
import cortado.runtime.loader.Classes;
import cortado.runtime.threads.Threading;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** In a program without threads, runs each fork-join task as it is forked. Submitting one to a pool needs threads. */
final class ForkJoinPatches {
    private ForkJoinPatches() {}

    @Patch("java/util/concurrent/ForkJoinTask$Aux")
    static final class Failure {
        @Alias
        Throwable ex;

        /** What a thread that joins the task throws. */
        Throwable toRethrow() {
            return ex;
        }
    }

    @Patch("java/util/concurrent/ForkJoinTask")
    @WithoutThreads
    static final class Task {
        /** The bit of the status that says that the task failed or was cancelled. */
        private static final int FAILED = 1 << 16;

        /** Negative once the task is done. */
        @Alias
        private int status;

        @Replace
        Task fork() {
            if (Release.feature() < 22) {
                executeForStatus();
            } else {
                execute();
            }
            return this;
        }

        @Original("doExec")
        @Jdk(until = 21)
        private native int executeForStatus();

        @Original("doExec")
        @Jdk(since = 22)
        private native void execute();

        @Replace
        boolean tryUnfork() {
            return false;
        }

        @Replace
        static void helpQuiesce() {}

        @Replace
        @Jdk(until = 18)
        private int awaitDone(Pool pool, boolean hasRun, boolean isInterruptible, boolean isTimed, long nanos) {
            return await(isInterruptible, isTimed ? Math.max(0, nanos) : Timeouts.FOR_EVER);
        }

        @Replace
        @Jdk(since = 22)
        private int awaitDone(boolean isInterruptible, long deadline) {
            return await(
                    isInterruptible, deadline == 0 ? Timeouts.FOR_EVER : Math.max(0, deadline - System.nanoTime()));
        }

        private int await(boolean isInterruptible, long nanos) {
            if (isInterruptible && Thread.interrupted()) {
                return FAILED;
            }
            if (status >= 0) {
                ThreadPatch.pause(nanos);
            }
            return Math.min(status, 0);
        }
    }

    /** With or without threads. */
    @Patch("java/util/concurrent/ForkJoinTask")
    static final class Outcome {
        @Alias
        private int status;

        @Alias
        private Failure aux;

        /** The JDK uses reflection to copy an exception that another thread threw. */
        @Replace
        @Jdk(until = 21)
        private Throwable getThrowableException() {
            return aux == null ? null : aux.toRethrow();
        }

        @Replace
        @Jdk(since = 22)
        private Throwable getException(boolean wraps) {
            if (status >= 0 || (status & Task.FAILED) == 0) {
                return null;
            }
            if (aux == null || aux.ex == null) {
                return new CancellationException();
            }
            return wraps ? new ExecutionException(aux.toRethrow()) : aux.toRethrow();
        }
    }

    @Patch("java/util/concurrent/AbstractExecutorService")
    static class Service {}

    @Patch("java/util/concurrent/DelayScheduler")
    @Jdk(since = 25)
    static final class Scheduler {}

    @Patch("java/util/concurrent/ForkJoinPool")
    @WithoutThreads
    static final class Pool extends Service {
        @Alias
        static Pool common;

        @Alias
        static ForkJoinPool.ForkJoinWorkerThreadFactory defaultForkJoinWorkerThreadFactory;

        @Alias
        private ForkJoinPool.ForkJoinWorkerThreadFactory factory;

        private int askedParallelism;
        private boolean isClosed;

        @Replace
        Pool(
                int parallelism,
                ForkJoinPool.ForkJoinWorkerThreadFactory factory,
                Thread.UncaughtExceptionHandler handler,
                boolean isAsynchronous,
                int coreSize,
                int maximumSize,
                int minimumRunnable,
                Predicate<?> saturation,
                long keepAlive,
                TimeUnit unit) {
            if (parallelism <= 0 || parallelism > maximumSize || keepAlive <= 0) {
                throw new IllegalArgumentException();
            }
            this.factory = Objects.requireNonNull(factory);
            askedParallelism = parallelism;
        }

        @Replace("<clinit>")
        static void initialize() {
            defaultForkJoinWorkerThreadFactory = (ForkJoinPool.ForkJoinWorkerThreadFactory)
                    Classes.instantiate("java.util.concurrent.ForkJoinPool$DefaultForkJoinWorkerThreadFactory");
            common = (Pool) (Object) new ForkJoinPool(1);
        }

        @Replace
        @Jdk(since = 25)
        static Pool asyncCommonPool() {
            return common;
        }

        @Replace
        static int getCommonPoolParallelism() {
            return 1;
        }

        @Replace
        int getParallelism() {
            return askedParallelism;
        }

        @Replace
        Task externalSubmit(Task task) {
            Threading.require();
            return task;
        }

        @Replace
        @Jdk(since = 19)
        private Task poolSubmit(boolean signals, Task task) {
            return externalSubmit(task);
        }

        @Replace
        @Jdk(since = 25)
        private Scheduler startDelayScheduler() {
            Threading.require();
            return null;
        }

        @Replace
        static void helpAsyncBlocker(Executor executor, ForkJoinPool.ManagedBlocker blocker) {}

        @Replace
        void shutdown() {
            isClosed = this != common;
        }

        @Replace
        List<Runnable> shutdownNow() {
            shutdown();
            return Collections.emptyList();
        }

        @Replace
        @Jdk(since = 19)
        void close() {
            shutdown();
        }

        @Replace
        boolean isShutdown() {
            return isClosed;
        }

        @Replace
        boolean isTerminated() {
            return isClosed;
        }

        @Replace
        boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
            if (!isClosed && this != common) {
                unit.sleep(timeout);
            }
            return isClosed;
        }

        @Replace
        boolean isQuiescent() {
            return true;
        }

        @Replace
        boolean awaitQuiescence(long timeout, TimeUnit unit) {
            return true;
        }
    }
}
