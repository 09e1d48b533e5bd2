import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** Leaves a thread in each kind of wait that can last for good. */
public final class Stuck {
    private static final Object MONITOR = new Object();
    private static final ReentrantLock LOCK = new ReentrantLock();

    private Stuck() {}

    private static final class Late {
        static {
            lockBoth();
        }

        static void touch() {}
    }

    private static void lockBoth() {
        synchronized (MONITOR) {
            LOCK.lock();
        }
    }

    private static void awaitLatch() {
        try {
            new CountDownLatch(1).await();
        } catch (InterruptedException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        System.out.println("before");
        LOCK.lock();
        Thread first = new Thread(() -> Late.touch(), "first");
        first.start();
        new Thread(() -> Late.touch(), "second").start();
        new Thread(Stuck::lockBoth, "third").start();
        new Thread(Stuck::awaitLatch, "fourth").start();
        first.join();
    }
}
