// Covers the rest of java.util.concurrent: locks, phasers, queues, schedules, timers, flows and pools.
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.*;
import java.util.stream.*;

public class Coordination {
    static void t(String label, Callable<Object> act) {
        try { System.out.println(label + ": " + act.call()); }
        catch (Throwable e) { System.out.println(label + " threw " + e.getClass().getName()); }
    }
    interface Share { void run(int id) throws Exception; }
    static void together(int count, Share share) throws Exception {
        ExecutorService pool = Executors.newCachedThreadPool();
        List<Callable<Object>> tasks = new ArrayList<>();
        for (int i = 0; i < count; i++) { int id = i; tasks.add(() -> { share.run(id); return null; }); }
        for (Future<Object> future : pool.invokeAll(tasks)) future.get();
        pool.shutdown();
    }
    record Due(long at, String name) implements Delayed {
        public long getDelay(TimeUnit unit) { return unit.convert(at - System.nanoTime(), TimeUnit.NANOSECONDS); }
        public int compareTo(Delayed other) { return Long.compare(at, ((Due) other).at); }
    }
    static class Count extends CountedCompleter<Void> {
        final int depth; final LongAdder leaves;
        Count(Count parent, int depth, LongAdder leaves) { super(parent); this.depth = depth; this.leaves = leaves; }
        public void compute() {
            if (depth == 0) leaves.increment();
            else { setPendingCount(2); new Count(this, depth - 1, leaves).fork(); new Count(this, depth - 1, leaves).fork(); }
            tryComplete();
        }
    }
    static long a, b;

    public static void main(String[] args) {
        t("read-write lock", () -> {
            ReadWriteLock lock = new ReentrantReadWriteLock(true); AtomicBoolean torn = new AtomicBoolean();
            together(4, id -> { for (int i = 0; i < 200; i++) {
                Lock side = id < 2 ? lock.writeLock() : lock.readLock();
                side.lock();
                if (id < 2) { a++; Thread.yield(); b++; } else if (a != b) torn.set(true);
                side.unlock();
            } });
            return a + " " + torn;
        });
        t("stamped lock", () -> {
            StampedLock lock = new StampedLock(); long before = lock.tryOptimisticRead();
            together(3, id -> { for (int i = 0; i < 100; i++) { long stamp = lock.writeLock(); long seen = a; Thread.yield(); a = seen + 1; lock.unlock(stamp); } });
            return a + " " + lock.validate(before);
        });
        t("timed lock", () -> {
            ReentrantLock lock = new ReentrantLock(); lock.lock();
            return CompletableFuture.supplyAsync(() -> { try { return lock.tryLock(2, TimeUnit.MILLISECONDS); } catch (InterruptedException e) { return null; } }).get()
                    + " " + lock.newCondition().await(1, TimeUnit.MILLISECONDS);
        });
        t("phaser", () -> {
            AtomicInteger sum = new AtomicInteger(); List<Integer> sums = new ArrayList<>();
            Phaser phaser = new Phaser(3) { protected boolean onAdvance(int phase, int parties) { sums.add(sum.get()); return phase == 3; } };
            together(3, id -> { while (!phaser.isTerminated()) { sum.addAndGet(id + 1); phaser.arriveAndAwaitAdvance(); } });
            return sums;
        });
        t("transfer", () -> {
            TransferQueue<Integer> queue = new LinkedTransferQueue<>(); BlockingDeque<Integer> deque = new LinkedBlockingDeque<>(2); List<Integer> got = new ArrayList<>();
            together(3, id -> { for (int i = 0; i < 9; i++) { if (id == 0) queue.transfer(i); else if (id == 1) deque.putFirst(queue.take()); else got.add(deque.takeLast()); } });
            return got + " " + queue.tryTransfer(1, 1, TimeUnit.MILLISECONDS);
        });
        t("delays", () -> {
            DelayQueue<Due> queue = new DelayQueue<>(); long now = System.nanoTime();
            for (int ms : new int[] {6, 2, 4}) queue.add(new Due(now + ms * 1_000_000, "after " + ms));
            return queue.take().name + ", " + queue.take().name + ", " + queue.take().name + " " + (System.nanoTime() - now >= 6_000_000);
        });
        t("collections", () -> {
            ConcurrentHashMap<Integer, Integer> counts = new ConcurrentHashMap<>(); NavigableSet<Integer> sorted = new ConcurrentSkipListSet<>();
            List<Integer> copies = new CopyOnWriteArrayList<>(); BlockingQueue<Integer> ranked = new PriorityBlockingQueue<>();
            together(4, id -> { for (int i = 0; i < 100; i++) {
                counts.compute(i % 40, (key, old) -> { Thread.yield(); return old == null ? 1 : old + 1; });
                sorted.add(ThreadLocalRandom.current().nextInt(1) + i * id); copies.add(i); ranked.add(i - id);
            } });
            return counts.reduceValues(1, Integer::sum) + " " + sorted.size() + " " + copies.size() + " " + ranked.take();
        });
        t("schedules", () -> {
            ScheduledExecutorService timer = Executors.newScheduledThreadPool(2); AtomicInteger runs = new AtomicInteger();
            ScheduledFuture<?> never = timer.schedule(() -> 0, 1, TimeUnit.DAYS);
            ScheduledFuture<?> periodic = timer.scheduleAtFixedRate(() -> { if (runs.incrementAndGet() == 4) throw new IllegalStateException(); }, 0, 1, TimeUnit.MILLISECONDS);
            try { periodic.get(); } catch (ExecutionException e) { runs.addAndGet(10); }
            return runs + " " + timer.shutdownNow().size() + " " + timer.awaitTermination(1, TimeUnit.MINUTES) + " " + never.isDone();
        });
        t("timer", () -> {
            Timer timer = new Timer("clock"); BlockingQueue<String> ticks = new LinkedBlockingQueue<>();
            timer.schedule(new TimerTask() { int n; public void run() { ticks.add(Thread.currentThread().getName() + ++n); if (n == 3) timer.cancel(); } }, 1, 1);
            return List.of(ticks.take(), ticks.take(), ticks.take()) + " " + ticks.poll(3, TimeUnit.MILLISECONDS);
        });
        t("rejection", () -> {
            ThreadPoolExecutor pool = new ThreadPoolExecutor(0, 2, 1, TimeUnit.MILLISECONDS, new SynchronousQueue<>(), new ThreadPoolExecutor.CallerRunsPolicy());
            CountDownLatch gate = new CountDownLatch(1);
            for (int i = 0; i < 2; i++) pool.submit(() -> { gate.await(); return 0; });
            String runner = pool.submit(() -> Thread.currentThread().getName()).get();
            gate.countDown();
            while (pool.getPoolSize() > 0) Thread.sleep(1);
            return runner + " " + pool.getCompletedTaskCount();
        });
        t("flow", () -> {
            List<Integer> items = new ArrayList<>(); CompletableFuture<Void> done;
            try (SubmissionPublisher<Integer> publisher = new SubmissionPublisher<>(ForkJoinPool.commonPool(), 2)) {
                done = publisher.consume(items::add);
                IntStream.range(0, 10).forEach(publisher::submit);
            }
            done.get();
            return items;
        });
        t("fork-join", () -> {
            ForkJoinPool pool = (ForkJoinPool) Executors.newWorkStealingPool(2); LongAdder leaves = new LongAdder();
            pool.invoke(new Count(null, 9, leaves));
            String name = CompletableFuture.supplyAsync(() -> Thread.currentThread().getName(), pool).get();
            pool.shutdown();
            return leaves + " " + name.startsWith("ForkJoinPool-1-worker-") + " " + pool.awaitTermination(1, TimeUnit.MINUTES);
        });
        t("failed task", () -> {
            ForkJoinTask<?> task = ForkJoinPool.commonPool().submit(() -> { throw new IllegalStateException("boom"); });
            while (!task.isDone()) Thread.sleep(1);
            return task.getException() + " for " + task.getException().getCause();
        });
        t("pipe", () -> {
            java.io.PipedWriter writer = new java.io.PipedWriter(); java.io.PipedReader reader = new java.io.PipedReader(writer); StringBuilder text = new StringBuilder();
            together(2, id -> { if (id == 0) { writer.write("through"); writer.close(); } else for (int c; (c = reader.read()) >= 0; ) text.append((char) c); });
            return text;
        });
    }
}
