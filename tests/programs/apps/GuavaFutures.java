// Covers Guava's futures, services, monitors and caches, which reach the JDK through handles and field updaters.
//DEPS com.google.guava:guava:33.8.0-jre
//DEPS com.google.guava:failureaccess:1.0.3
import com.google.common.cache.*;
import com.google.common.util.concurrent.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class GuavaFutures {
    static void t(String label, Callable<Object> act) {
        try { System.out.println(label + ": " + act.call()); }
        catch (Throwable e) { System.out.println(label + " threw " + e.getClass().getName() + (e.getCause() == null ? "" : " for " + e.getCause().getClass().getSimpleName())); }
    }

    public static void main(String[] args) throws Exception {
        ListeningScheduledExecutorService pool = MoreExecutors.listeningDecorator(Executors.newScheduledThreadPool(3, new ThreadFactoryBuilder().setNameFormat("guava-%d").build()));
        t("thread", () -> pool.submit(() -> Thread.currentThread().getName()).get());
        t("chain", () -> FluentFuture.from(pool.submit(() -> 6)).transform(x -> x * 7, pool).transformAsync(x -> pool.schedule(() -> "v" + x, 2, TimeUnit.MILLISECONDS), pool).get());
        List<ListenableFuture<Integer>> all = new ArrayList<>();
        for (int i = 0; i < 6; i++) { int n = i; all.add(pool.submit(() -> { Thread.sleep(1); return 60 / (n - 2); })); }
        t("successful", () -> Futures.successfulAsList(all).get());
        t("all", () -> Futures.allAsList(all).get());
        t("catching", () -> Futures.catching(all.get(2), ArithmeticException.class, e -> -1, pool).get());
        t("combined", () -> Futures.whenAllSucceed(all.get(0), all.get(5)).call(() -> Futures.getDone(all.get(0)) + Futures.getDone(all.get(5)), pool).get());
        SettableFuture<String> never = SettableFuture.create();
        t("timed get", () -> never.get(2, TimeUnit.MILLISECONDS));
        t("timeout", () -> Futures.withTimeout(never, 2, TimeUnit.MILLISECONDS, pool).get());
        t("cancelled", never::get);
        t("interrupted", () -> {
            CountDownLatch started = new CountDownLatch(1); SettableFuture<String> seen = SettableFuture.create();
            ListenableFuture<?> task = pool.submit(() -> { started.countDown(); try { Thread.sleep(100_000); } catch (InterruptedException e) { seen.set("yes"); } });
            started.await();
            return task.cancel(true) + " " + seen.get();
        });
        t("sequential", () -> {
            Executor inOrder = MoreExecutors.newSequentialExecutor(pool); StringBuilder order = new StringBuilder();
            for (int i = 0; i < 8; i++) { int n = i; inOrder.execute(() -> { Thread.yield(); order.append(n); }); }
            return Futures.submit(order::toString, inOrder).get();
        });
        t("cache", () -> {
            AtomicInteger loads = new AtomicInteger();
            LoadingCache<String, Integer> cache = CacheBuilder.newBuilder().build(CacheLoader.from(key -> { Uninterruptibles.sleepUninterruptibly(2, TimeUnit.MILLISECONDS); return key.length() + loads.incrementAndGet(); }));
            return Futures.allAsList(pool.submit(() -> cache.get("abc")), pool.submit(() -> cache.get("abc"))).get() + " " + loads;
        });
        t("service", () -> {
            Service service = new AbstractExecutionThreadService() { protected void run() { while (isRunning()) Thread.onSpinWait(); } };
            service.startAsync().awaitRunning();
            service.stopAsync().awaitTerminated();
            return service.state();
        });
        t("shut down", () -> MoreExecutors.shutdownAndAwaitTermination(pool, 1, TimeUnit.MINUTES));
    }
}
