// Covers parallel streams, fork-join tasks, CompletableFuture, thread locals, references and shutdown hooks.
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class TasksOnOneThread {
    static final ThreadLocal<String> ROLE = ThreadLocal.withInitial(() -> "unset");

    static final AtomicIntegerFieldUpdater<TasksOnOneThread> COUNT =
            AtomicIntegerFieldUpdater.newUpdater(TasksOnOneThread.class, "count");
    static final AtomicReferenceFieldUpdater<TasksOnOneThread, String> LABEL =
            AtomicReferenceFieldUpdater.newUpdater(TasksOnOneThread.class, String.class, "label");

    volatile int count;
    volatile String label;

    @SuppressWarnings("serial")
    static class Fibonacci extends RecursiveTask<Integer> {
        final int n;

        Fibonacci(int n) {
            this.n = n;
        }

        @Override
        protected Integer compute() {
            if (n < 2) {
                return n;
            }
            ForkJoinTask<Integer> first = new Fibonacci(n - 1).fork();
            return new Fibonacci(n - 2).compute() + first.join();
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(IntStream.range(0, 10_000).parallel().filter(i -> i % 7 == 3).asLongStream().sum());
        System.out.println(Stream.of("b", "a", "c").parallel().sorted().collect(Collectors.joining()));
        System.out.println(IntStream.range(0, 500).parallel().filter(i -> i * i > 777).findFirst());
        int[] numbers = new Random(5).ints(20_000, 0, 1000).toArray();
        Arrays.parallelSort(numbers);
        System.out.println(Arrays.hashCode(numbers));

        ForkJoinPool pool = new ForkJoinPool(3);
        System.out.println(pool.invoke(new Fibonacci(15)) + " " + pool.submit(() -> "called").get());
        pool.shutdown();
        System.out.println(pool.awaitTermination(10, TimeUnit.SECONDS) + " " + pool.getParallelism());

        CompletableFuture<Integer> sum = CompletableFuture.supplyAsync(() -> 20)
                .thenCombine(CompletableFuture.supplyAsync(() -> 1), Integer::sum)
                .thenApplyAsync(n -> n * 2);
        System.out.println(sum.get() + " " + sum.thenApply(n -> n / 0).exceptionally(e -> -1).join());

        LongAdder adder = new LongAdder();
        ThreadLocalRandom.current().ints(5, 1, 2).forEach(adder::add);
        System.out.println(adder + " " + (Math.random() < 1) + " " + UUID.randomUUID().version());

        TasksOnOneThread holder = new TasksOnOneThread();
        System.out.println(COUNT.addAndGet(holder, 4) + " " + LABEL.compareAndSet(holder, null, "set") + holder.label);

        String key = "key";
        Map<String, Integer> weak = new WeakHashMap<>(Map.of(key, 1));
        ReferenceQueue<String> queue = new ReferenceQueue<>();
        Reference<String> reference = new WeakReference<>(key, queue);
        System.out.println(
                weak + " " + reference.get() + " " + reference.enqueue() + " " + (queue.poll() == reference));
        Cleaner.Cleanable cleanable = Cleaner.create().register(key, () -> System.out.println("cleaned"));
        cleanable.clean();
        cleanable.clean();

        ROLE.set("main");
        Thread removed = new Thread(() -> System.out.println("removed"));
        Runtime.getRuntime().addShutdownHook(removed);
        Runtime.getRuntime().addShutdownHook(
                new Thread(() -> System.out.println(Thread.currentThread().getName() + " " + ROLE.get()), "hook"));
        System.out.println(Runtime.getRuntime().removeShutdownHook(removed) + " " + Thread.currentThread().isAlive());
        new IllegalStateException("to standard error", new Error()).printStackTrace();
        System.exit(3);
    }
}
