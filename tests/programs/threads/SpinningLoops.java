// Covers loops that wait for another thread without ever blocking, and threads that never run out of work.
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;

public class SpinningLoops {
    static volatile boolean flag;
    static volatile int turn;
    static int plain, viaHandle;
    static long work;
    static boolean guarded;
    static synchronized boolean isSet() { return guarded; }
    static synchronized void set() { guarded = true; }
    static void checkFlag() { if (flag) throw new CancellationException(); }

    static class Signal { volatile boolean isUp; }
    static class Mailbox { String letter; }
    /** Its constructor is all that stores to the field, but another thread has the object by then. */
    static class EarlyBird implements Runnable {
        volatile boolean isReady;
        EarlyBird() throws InterruptedException {
            Thread thread = new Thread(this);
            thread.start();
            Thread.sleep(2);
            isReady = true;
            thread.join();
        }
        public void run() { while (!isReady) {} System.out.println("set by a constructor"); }
    }

    /** Only the method that made these objects stores to their fields. */
    static void setByTheMaker() throws InterruptedException {
        Signal signal = new Signal();
        Mailbox box = new Mailbox();
        Thread reader = new Thread(() -> {
            while (!signal.isUp) {}
            synchronized (box) {
                try { while (box.letter == null) box.wait(); } catch (InterruptedException e) { return; }
                System.out.println(box.letter);
            }
        });
        reader.start();
        Thread.sleep(2);
        signal.isUp = true;
        Thread.sleep(2);
        synchronized (box) { box.letter = "set by the maker"; box.notify(); }
        reader.join();
    }

    /** The spinner runs first, and the release needs a timer, so neither can get by without the other giving way. */
    static void spin(String label, Runnable spinner, Runnable release) throws InterruptedException {
        flag = false;
        Thread releaser = new Thread(() -> { LockSupport.parkNanos(1_000_000); release.run(); });
        releaser.start();
        spinner.run();
        releaser.join();
        System.out.println(label);
    }

    public static void main(String[] args) throws Exception {
        spin("volatile", () -> { while (!flag) {} }, () -> flag = true);
        spin("onSpinWait", () -> { while (!flag) Thread.onSpinWait(); }, () -> flag = true);
        spin("copied to a local", () -> { boolean done = false; while (!done) if (flag) done = true; }, () -> flag = true);
        spin("counted", () -> { for (long i = 0; i < Long.MAX_VALUE && !flag; i++) work += i; }, () -> flag = true);
        spin("left by an exception", () -> { try { while (true) checkFlag(); } catch (CancellationException e) {} }, () -> flag = true);
        spin("publication", () -> { while (!flag) {} System.out.println(plain); }, () -> { plain = 7; flag = true; });
        AtomicInteger number = new AtomicInteger();
        spin("atomic", () -> { while (number.get() == 0) {} }, () -> number.set(1));
        spin("compare and set", () -> { while (!number.compareAndSet(2, 3)) {} }, () -> number.set(2));
        AtomicLongArray cells = new AtomicLongArray(2);
        spin("atomic array", () -> { while (cells.get(1) == 0) {} }, () -> cells.set(1, 5));
        VarHandle handle = MethodHandles.lookup().findStaticVarHandle(SpinningLoops.class, "viaHandle", int.class);
        spin("handle", () -> { while ((int) handle.getAcquire() == 0) {} }, () -> handle.setRelease(1));
        spin("monitor", () -> { while (!isSet()) {} }, SpinningLoops::set);
        Queue<String> queue = new ConcurrentLinkedQueue<>();
        spin("queue", () -> { while (queue.poll() == null) {} }, () -> queue.add("x"));
        Map<String, String> map = new ConcurrentHashMap<>();
        spin("map", () -> { while (!map.containsKey("k")) {} }, () -> map.put("k", "v"));
        List<String> list = Collections.synchronizedList(new ArrayList<>());
        spin("synchronized list", () -> { while (list.isEmpty()) {} }, () -> list.add("x"));
        Thread main = Thread.currentThread();
        spin("interrupt", () -> { while (!Thread.interrupted()) work++; }, main::interrupt);
        Lock lock = new ReentrantLock();
        spin("lock", () -> { while (true) { lock.lock(); try { if (plain == 8) return; } finally { lock.unlock(); } } },
                () -> { lock.lock(); plain = 8; lock.unlock(); });

        setByTheMaker();
        new EarlyBird();

        Thread odd = new Thread(() -> { for (int i = 1; i < 200; i += 2) { while (turn != i) Thread.onSpinWait(); turn++; } });
        odd.start();
        for (int i = 0; i < 200; i += 2) { while (turn != i) Thread.onSpinWait(); turn++; }
        while (odd.isAlive()) {}
        System.out.println("turns " + turn);

        ExecutorService pool = Executors.newSingleThreadExecutor();
        flag = false;
        pool.execute(new Runnable() { public void run() { if (!flag) pool.execute(this); } });
        Thread.sleep(2);
        flag = true;
        Future<?> busy = pool.submit(() -> { while (!Thread.currentThread().isInterrupted()) work++; });
        try { busy.get(2, TimeUnit.MILLISECONDS); } catch (TimeoutException e) { System.out.println("timed out " + busy.cancel(true)); }
        pool.shutdown();
        while (!pool.isTerminated()) {}

        long end = System.nanoTime() + 100_000_000_000L;
        Thread watcher = new Thread(() -> { while (System.nanoTime() < end) work++; });
        watcher.setDaemon(true);
        watcher.start();
        watcher.join(2);
        System.out.println("still watching the clock " + watcher.isAlive());
        Thread daemon = new Thread(() -> { while (true) work++; });
        daemon.setDaemon(true);
        daemon.start();
        Thread.sleep(2);
        System.out.println("leaves a busy daemon behind");
    }
}
