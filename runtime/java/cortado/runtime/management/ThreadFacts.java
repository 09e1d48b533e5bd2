package cortado.runtime.management;

/** What {@link ThreadBean} knows of threads. In a program that has more than one, the scheduler patches this. */
final class ThreadFacts {
    private ThreadFacts() {}

    static int peakCount() {
        return 1;
    }

    static void resetPeak() {}

    static long startedCount() {
        return 1;
    }

    /** The object that a thread waits for, or null. */
    static Object lockOf(Thread thread) {
        return null;
    }

    /** The thread that holds that object, or null. */
    static Thread lockOwnerOf(Thread thread) {
        return null;
    }

    static long blockedCount(Thread thread) {
        return 0;
    }

    static long waitedCount(Thread thread) {
        return 0;
    }
}
