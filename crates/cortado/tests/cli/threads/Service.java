import cortado.annotation.Export;
import cortado.annotation.Import;
import cortado.js.JsException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** A library whose calls wait for JavaScript, and the other way round. */
public final class Service {
    private static final BlockingQueue<String> INBOX = new LinkedBlockingQueue<>();

    private Service() {}

    @Import(module = "host", async = true)
    static native String lookUp(String key);

    @Import(module = "host", async = true)
    static native long count(double scale);

    @Import(module = "host")
    static native int callBack();

    @Export(async = true)
    static String both(String first, String second) {
        return lookUp(first) + lookUp(second) + count(1.5);
    }

    @Export(async = true)
    static String guarded(String key) {
        try {
            return lookUp(key);
        } catch (JsException failure) {
            return "caught " + failure.getMessage();
        }
    }

    @Export(async = true)
    static void nap(int millis) throws InterruptedException {
        Thread.sleep(millis);
    }

    @Export(async = true)
    static String take() throws InterruptedException {
        return INBOX.take();
    }

    /** The import calls an export, whose caller cannot be suspended, and this thread sleeps afterwards all the same. */
    @Export(async = true)
    static int reenter() throws InterruptedException {
        int answer = callBack();
        Thread.sleep(1);
        return answer;
    }

    @Export(async = true)
    static void quit() {
        System.exit(4);
    }

    @Export
    static void put(String message) {
        INBOX.add(message);
    }

    @Export
    static void napInPlace() throws InterruptedException {
        Thread.sleep(60_000);
    }

    @Export
    static String lookUpInPlace() {
        return lookUp("never asked");
    }

    @Export
    static int joinInPlace() throws InterruptedException {
        int[] sum = {0};
        Thread worker = new Thread(() -> sum[0] = IntStream.range(0, 10).sum());
        worker.start();
        worker.join();
        return sum[0];
    }

    @Export
    static void later(IntConsumer listener) {
        new Thread(() -> listener.accept(lookUp("abc").length())).start();
    }

    /** Only one of its methods gives a promise. */
    @Export
    public static final class Counter {
        private int value;

        public int peek() {
            return value;
        }

        @Export(async = true)
        public synchronized int bump() throws InterruptedException {
            int seen = value;
            Thread.sleep(1);
            value = seen + 1;
            return value;
        }
    }
}
