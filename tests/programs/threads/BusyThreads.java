// Covers threads that compute for hours without waiting: the others must still run, and shared state must stay whole.
import java.math.BigInteger;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.stream.*;

public class BusyThreads {
    static volatile boolean cancelled;
    static final Object LOCK = new Object();
    static long result, first, second;

    interface Shape { long count(int depth); }
    static class Fork implements Shape {
        Shape left = this, right = this;
        public long count(int depth) { return depth == 0 ? 1 : left.count(depth - 1) + right.count(depth - 1); }
    }
    static class Leaf implements Shape {
        public long count(int depth) { return 1; }
    }

    static long leaves(int depth) { return depth < 2 ? 1 : leaves(depth - 1) + leaves(depth - 2); }

    static long leavesUntilCancelled(int depth) {
        if (cancelled) return 0;
        return depth < 2 ? 1 : leavesUntilCancelled(depth - 1) + leavesUntilCancelled(depth - 2);
    }

    static long orders(boolean[] taken) {
        long count = 1;
        for (int i = 0; i < taken.length; i++) {
            if (!taken[i]) {
                taken[i] = true;
                count += orders(taken);
                taken[i] = false;
            }
        }
        return count;
    }

    static long mix(long seed, long rounds) {
        for (long i = 0; i < rounds; i++) seed = seed * 31 ^ i;
        return seed;
    }

    static void timesOut(String label, Callable<Object> work) throws Exception {
        FutureTask<Object> task = new FutureTask<>(work);
        Thread worker = new Thread(task);
        worker.setDaemon(true);
        worker.start();
        try {
            System.out.println(label + " ended with " + task.get(5, TimeUnit.MILLISECONDS));
        } catch (TimeoutException expected) {
            System.out.println(label + " timed out");
        }
    }

    /** Both threads are preempted while they hold the monitor, and between a read and its compare-and-set. */
    static void sharedStateStaysWhole() throws InterruptedException {
        AtomicLong total = new AtomicLong();
        AtomicBoolean wasTorn = new AtomicBoolean();
        Runnable adder = () -> {
            for (int i = 0; i < 100; i++) {
                synchronized (LOCK) {
                    if (first != second) wasTorn.set(true);
                    first++;
                    result += mix(i, 100_000);
                    second++;
                }
                total.updateAndGet(old -> old + (mix(old, 100_000) == 1 ? 2 : 1));
            }
        };
        Thread other = new Thread(adder);
        other.start();
        adder.run();
        other.join();
        System.out.println(first + " " + second + " " + total + " " + wasTorn + " " + result);
    }

    static void printingWaitsForTheMonitor() throws InterruptedException {
        Thread printer = new Thread(() -> System.out.println("after the line"));
        synchronized (System.out) {
            printer.start();
            System.out.print("one ");
            Thread.sleep(5);
            System.out.println("line");
        }
        printer.join();
    }

    public static void main(String[] args) throws Exception {
        sharedStateStaysWhole();
        printingWaitsForTheMonitor();

        Thread search = new Thread(() -> System.out.println(leavesUntilCancelled(90) >= 0 && cancelled));
        search.start();
        Thread.sleep(5);
        cancelled = true;
        search.join();

        timesOut("counting", () -> mix(1, Long.MAX_VALUE));
        timesOut("counting with ints", () -> {
            int hash = 1;
            for (int i = 0; i < Integer.MAX_VALUE; i++) hash = hash * 31 ^ i;
            return hash;
        });
        timesOut("short loops in a nest", () -> {
            int[] cells = new int[50_000];
            for (int i = 0; i < cells.length; i++)
                for (int j = 0; j < cells.length; j++)
                    for (int k = 0; k < cells.length; k++) cells[k] += cells[j] ^ i;
            return cells[7];
        });
        timesOut("a loop around the library", () -> {
            BigInteger value = BigInteger.TEN, modulus = BigInteger.ONE.shiftLeft(521).subtract(BigInteger.ONE);
            for (int i = 0; i < 60_000; i++) value = value.pow(50).mod(modulus);
            return value;
        });
        timesOut("a range", () -> LongStream.range(0, Long.MAX_VALUE).map(i -> i * i).sum());
        timesOut("an endless stream", () -> Stream.iterate(1, i -> i + 2).filter(i -> i % 2 == 0).findFirst());
        timesOut("recursion", () -> leaves(90));
        timesOut("virtual recursion", () -> List.of(new Fork(), new Leaf()).get(args.length).count(60));
        timesOut("backtracking", () -> orders(new boolean[25]));
    }
}
