// Covers 100,000 virtual threads at once, their builders, scoped values, and deep stacks that are suspended often.
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class VirtualThreads {
    static void p(String label, Object value) { System.out.println(label + ": " + value); }
    static final ScopedValue<String> USER = ScopedValue.newInstance();
    static int guarded;

    static long descend(int depth, SynchronousQueue<Integer> out) throws InterruptedException {
        if (depth == 0) return 0;
        out.put(depth);
        return depth + descend(depth - 1, out);
    }

    public static void main(String[] args) throws Exception {
        int count = 100_000;
        CountDownLatch arrived = new CountDownLatch(count);
        LongAdder sum = new LongAdder();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < count; i++) {
                int id = i;
                executor.submit(() -> { arrived.countDown(); arrived.await(); Thread.sleep(Duration.ofMillis(id % 5)); sum.add(id); return id; });
            }
        }
        p("sum", sum);

        ThreadFactory factory = Thread.ofVirtual().name("v-", 7).uncaughtExceptionHandler((t, e) -> p(t.getName(), e)).factory();
        Thread failing = factory.newThread(() -> { throw new IllegalStateException("boom"); });
        p("unstarted", failing.isVirtual() + " " + failing.isDaemon() + " " + failing.getState() + " " + failing.getThreadGroup().getName());
        failing.start();
        p("joined", failing.join(Duration.ofMinutes(1)) + " " + failing.getState());
        Thread sleeper = Thread.startVirtualThread(() -> { try { Thread.sleep(Duration.ofDays(1)); } catch (InterruptedException e) { p("woken", Thread.currentThread().getName().isEmpty()); } });
        while (sleeper.getState() != Thread.State.TIMED_WAITING) Thread.yield();
        p("listed", Thread.getAllStackTraces().containsKey(sleeper));
        sleeper.interrupt(); sleeper.join();

        AtomicInteger mixedUp = new AtomicInteger(); Object lock = new Object(); List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            String name = "user" + i;
            threads.add(Thread.ofVirtual().start(() -> ScopedValue.where(USER, name).run(() -> {
                for (int round = 0; round < 3; round++) {
                    synchronized (lock) { int seen = guarded; Thread.yield(); guarded = seen + 1; }
                    if (USER.get() != name) mixedUp.incrementAndGet();
                }
            })));
        }
        for (Thread thread : threads) thread.join();
        p("scoped", guarded + " " + mixedUp + " " + USER.isBound());

        SynchronousQueue<Integer> values = new SynchronousQueue<>();
        FutureTask<Long> deep = new FutureTask<>(() -> descend(2000, values));
        Thread.ofPlatform().daemon().start(deep);
        long taken = 0;
        for (int i = 0; i < 2000; i++) taken += values.take();
        p("deep", taken + " " + deep.get() + " " + deep.state());

        try (ForkJoinPool pool = new ForkJoinPool(2)) {
            p("scheduled", pool.schedule(() -> "late", 2, TimeUnit.MILLISECONDS).get());
        }
        p("concurrent map", java.util.stream.IntStream.range(0, 6).boxed().gather(java.util.stream.Gatherers.mapConcurrent(3, x -> x * x)).toList());
        Thread.startVirtualThread(() -> { while (true) java.util.concurrent.locks.LockSupport.park(); });
    }
}
