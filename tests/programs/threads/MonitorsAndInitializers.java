// Covers who may enter a monitor, the states that threads show, groups, handlers, and initialisers that block.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.locks.*;

public class MonitorsAndInitializers {
    static void p(String label, Object value) { System.out.println(label + ": " + value); }
    interface Body { void run() throws Exception; }
    static Thread start(Body body) {
        Thread thread = new Thread(() -> { try { body.run(); } catch (Exception e) { p("threw", e); } });
        thread.start();
        return thread;
    }
    static void until(Thread thread, Thread.State state) { while (thread.getState() != state) Thread.yield(); }

    static final Semaphore inside = new Semaphore(0), proceed = new Semaphore(0);
    static void pause() { inside.release(); proceed.acquireUninterruptibly(); }
    static class Base { static int base = 1; static { pause(); base = Slow.value + 2; } }
    static class Slow extends Base { static int value = 5; static { pause(); value *= base; } }
    static class Broken { static int value; static { pause(); if (value == 0) throw new IllegalStateException(); } }
    static String outcome(Callable<Integer> read) { try { return "" + read.call(); } catch (Throwable e) { return e.getClass().getName(); } }

    /** Holding a lock here keeps out code that never blocks while it holds the same one. */
    static void excludes(String label, Object lock, Body quick) throws Exception {
        Thread other;
        synchronized (lock) { other = start(quick); until(other, Thread.State.BLOCKED); }
        other.join();
        p("excluded", label);
    }
    static synchronized void touch() {}

    public static void main(String[] args) throws Exception {
        StringBuffer buffer = new StringBuffer(); Vector<Integer> vector = new Vector<>(); int[] array = {0};
        Map<String, Integer> map = Collections.synchronizedMap(new HashMap<>());
        excludes("buffer", buffer, () -> buffer.append(1));
        excludes("vector", vector, () -> vector.add(1));
        excludes("map", map, () -> map.put("a", 1));
        excludes("class", MonitorsAndInitializers.class, MonitorsAndInitializers::touch);
        excludes("array", array, () -> { synchronized (array) { array[0]++; } });
        excludes("literal", "lock", () -> { synchronized ("lock") { array[0]++; } });

        Object outer = new Object(), inner = new Object();
        Thread nested = start(() -> { synchronized (outer) { synchronized (inner) { synchronized (inner) { inner.wait(); } p("depth kept", Thread.holdsLock(inner)); } } });
        until(nested, Thread.State.WAITING);
        Thread shutOut = start(() -> { synchronized (outer) { p("outer", "entered"); } });
        until(shutOut, Thread.State.BLOCKED);
        shutOut.interrupt();
        synchronized (inner) { inner.notify(); until(nested, Thread.State.BLOCKED); p("still", shutOut.getState()); }
        shutOut.join();
        Thread thrower = start(() -> { synchronized (outer) { Thread.sleep(1); throw new Exception("inside"); } });
        thrower.join();
        synchronized (outer) { outer.wait(1); p("released by the exception", Thread.holdsLock(outer)); }
        Thread ending = new Thread(() -> {});
        synchronized (ending) { ending.start(); while (ending.isAlive()) ending.wait(); }
        Thread parked = start(() -> { while (!Thread.interrupted()) LockSupport.parkUntil(outer, Long.MAX_VALUE); });
        until(parked, Thread.State.TIMED_WAITING);
        p("blocker", LockSupport.getBlocker(parked) == outer);
        parked.interrupt();

        String[] seen = new String[2];
        Thread first = start(() -> seen[0] = outcome(() -> Slow.value));
        inside.acquire();
        Thread second = start(() -> seen[1] = outcome(() -> Slow.value));
        Thread.sleep(2); proceed.release(); inside.acquire(); Thread.sleep(2);
        p("meanwhile", Arrays.toString(seen));
        proceed.release(); first.join(); second.join();
        p("initialised", Arrays.toString(seen));
        first = start(() -> seen[0] = outcome(() -> Broken.value));
        inside.acquire();
        second = start(() -> seen[1] = outcome(() -> Broken.value));
        Thread.sleep(2); proceed.release(); first.join(); second.join();
        p("failed", Arrays.toString(seen));

        ThreadGroup group = new ThreadGroup("workers") {
            @Override public void uncaughtException(Thread thread, Throwable e) { p("group saw", e.getMessage()); throw new Error(); }
        };
        Thread member = new Thread(group, () -> { try { Thread.sleep(100_000); } catch (InterruptedException e) { throw new RuntimeException(e.getMessage()); } });
        member.start();
        until(member, Thread.State.TIMED_WAITING);
        p("group", group.activeCount() + " " + group.getParent().getName() + " " + Thread.getAllStackTraces().containsKey(member));
        group.interrupt(); member.join();
        p("ended", member.getThreadGroup() + " " + member.getStackTrace().length);

        CountDownLatch hooks = new CountDownLatch(2);
        for (int i = 0; i < 2; i++) {
            Runtime.getRuntime().addShutdownHook(new Thread(new FutureTask<>(() -> { hooks.countDown(); hooks.await(); p("hook", "met the other"); return null; })));
        }
        Thread main = Thread.currentThread();
        Thread.setDefaultUncaughtExceptionHandler((thread, e) -> p("default handler", thread.getName() + " " + e));
        start(() -> { main.join(); p("outlives", "main"); System.exit(3); });
        start(() -> Thread.sleep(100_000));
        throw new UnsupportedOperationException("main");
    }
}
