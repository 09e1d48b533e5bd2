import cortado.annotation.Export;
import cortado.annotation.Import;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.SecureRandom;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.IntUnaryOperator;

/** Uses each part of the loader that depends on the host. */
public final class Probe {
    private static volatile String found;

    private Probe() {}

    public static void main(String[] args) throws InterruptedException {
        Thread printer = new Thread(() -> System.out.println("main " + String.join(" ", args)));
        printer.start();
        printer.join();
        System.exit(3);
    }

    @Export
    static String greet(String name) {
        return "Hello, " + name;
    }

    @Export
    static void write(byte[] bytes) {
        for (byte b : bytes) {
            System.out.write(b);
            System.out.flush();
        }
    }

    public record Line(String name, long cents) {}

    @Export
    static CompletableFuture<List<Line>> reversed(CompletableFuture<List<Line>> lines) {
        return lines.thenApply(list -> List.of(list.get(1), list.get(0)));
    }

    @Export
    static int twice(IntUnaryOperator step, int start) {
        return step.applyAsInt(step.applyAsInt(start));
    }

    @Export
    static int divide(int divisor) {
        return 1 / divisor;
    }

    @Export
    static boolean isWeaklyHeld(Counter counter) {
        return new WeakReference<>(counter).get() == counter;
    }

    @Export
    static String throughFile(String text) throws IOException {
        Path file = Path.of(System.getProperty("java.io.tmpdir"), "probe-" + Math.random());
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        try {
            return Files.readString(file);
        } finally {
            Files.delete(file);
        }
    }

    @Export
    static long entropy() {
        return new SecureRandom().nextLong();
    }

    @Export
    static double now() {
        return System.currentTimeMillis();
    }

    @Export
    static String zone() {
        return ZoneId.systemDefault().getId();
    }

    @Import(async = true, js = "(key) => new Promise((resolve) => setTimeout(() => resolve(key.toUpperCase()), 1))")
    static native String lookUp(String key);

    /** It ends only if turns end and timers fire. */
    @Export(async = true)
    static String await(String key) throws Exception {
        new Thread(() -> found = lookUp(key)).start();
        while (found == null) {
            Thread.yield();
        }
        Thread.sleep(0, 100_000);
        Thread.sleep(5);
        return CompletableFuture.supplyAsync(() -> found).get(1, TimeUnit.SECONDS);
    }

    @Export
    public static final class Counter {
        private int count;

        public int next() {
            return ++count;
        }
    }
}
