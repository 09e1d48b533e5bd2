package cortado.runtime.management;

import cortado.runtime.lang.ThreadPatch;
import cortado.runtime.lang.ThreadState;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.management.ThreadInfo;
import java.util.Arrays;

/** Describes threads, and finds those that wait for each other. */
final class ThreadReports {
    private static final long NOT_MEASURED = -1;

    private ThreadReports() {}

    /** With null for each ID that no live thread has. */
    static ThreadInfo[] describe(long[] ids, int depth) {
        if (depth < 0) {
            throw new IllegalArgumentException("Invalid maxDepth parameter: " + depth);
        }
        ThreadInfo[] infos = new ThreadInfo[ids.length];
        Thread[] threads = ThreadPatch.getThreads();
        for (int i = 0; i < ids.length; i++) {
            if (ids[i] <= 0) {
                throw new IllegalArgumentException("Invalid thread ID parameter: " + ids[i]);
            }
            for (Thread thread : threads) {
                infos[i] = thread.getId() == ids[i] ? describe(thread, depth) : infos[i];
            }
        }
        return infos;
    }

    private static ThreadInfo describe(Thread thread, int depth) {
        StackTraceElement[] frames = depth == 0 ? new StackTraceElement[0] : thread.getStackTrace();
        return (ThreadInfo) (Object) new Info(
                thread, ((ThreadState) (Object) thread).status(), ThreadFacts.lockOf(thread),
                ThreadFacts.lockOwnerOf(thread), ThreadFacts.blockedCount(thread), NOT_MEASURED,
                ThreadFacts.waitedCount(thread), NOT_MEASURED, Arrays.copyOf(frames, Math.min(frames.length, depth)));
    }

    /** The IDs of the threads on a cycle of waits, or null if there are none. */
    static long[] findDeadlocked(boolean followsSynchronizers) {
        Thread[] threads = ThreadPatch.getThreads();
        long[] ids = new long[threads.length];
        int count = 0;
        for (Thread thread : threads) {
            Thread next = awaitedBy(thread, followsSynchronizers);
            for (int steps = 0; next != null && next != thread && steps < threads.length; steps++) {
                next = awaitedBy(next, followsSynchronizers);
            }
            if (next == thread) {
                ids[count++] = thread.getId();
            }
        }
        return count == 0 ? null : Arrays.copyOf(ids, count);
    }

    private static Thread awaitedBy(Thread thread, boolean followsSynchronizers) {
        boolean counts = followsSynchronizers || thread.getState() == Thread.State.BLOCKED;
        return counts ? ThreadFacts.lockOwnerOf(thread) : null;
    }

    @Patch("java/lang/management/ThreadInfo")
    static final class Info {
        @Alias
        Info(Thread thread, int status, Object lock, Thread owner, long blockedCount, long blockedMillis,
                long waitedCount, long waitedMillis, StackTraceElement[] frames) {}
    }

    /** The methods that decode a thread's status need nothing of the beans that the initialiser makes. */
    @Patch("sun/management/ManagementFactoryHelper")
    static final class HelperPatch {
        @Replace("<clinit>")
        static void initialize() {}
    }
}
