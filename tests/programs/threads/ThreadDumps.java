import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** What ThreadMXBean says of threads that wait for each other. */
public class ThreadDumps {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(THREADS.findDeadlockedThreads()));
        long started = THREADS.getTotalStartedThreadCount();
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch hasLock = new CountDownLatch(1);
        Thread first = start("first", () -> {
            synchronized (monitor) {
                while (hasLock.getCount() > 0) {
                    Thread.yield();
                }
                lock.lock();
            }
        });
        Thread second = start("second", () -> {
            lock.lock();
            hasLock.countDown();
            while (!lock.hasQueuedThreads()) {
                Thread.yield();
            }
            synchronized (monitor) {
                System.out.println("unreachable");
            }
        });
        while (first.getState() != Thread.State.WAITING || second.getState() != Thread.State.BLOCKED) {
            Thread.sleep(1);
        }
        TreeSet<String> lines = new TreeSet<>();
        for (ThreadInfo info : THREADS.getThreadInfo(THREADS.findDeadlockedThreads())) {
            lines.add(info.getThreadName() + " " + info.getThreadState() + " " + info.getLockInfo().getClassName() + " "
                    + info.getLockOwnerName() + " " + info.isDaemon() + " " + info.getStackTrace().length + " "
                    + (info.getBlockedCount() + info.getWaitedCount() > 0) + " " + info.getBlockedTime());
        }
        lines.forEach(System.out::println);
        System.out.println(Arrays.toString(THREADS.findMonitorDeadlockedThreads()));
        System.out.println(THREADS.getTotalStartedThreadCount() - started >= 2 && THREADS.getPeakThreadCount() >= 3);

        Thread brief = start("brief", () -> {});
        brief.join();
        System.out.println(THREADS.getThreadInfo(brief.getId()));
        System.out.println(THREADS.dumpAllThreads(false, false).length > 2);
    }

    static Thread start(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
