import cortado.annotation.Export;
import cortado.annotation.Import;
import cortado.js.JsClass;
import cortado.js.JsValue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Callbacks that wait in every way, called from the event loop and from within Java's own calls. */
public final class Callbacks {
    private static final ReentrantLock LOCK = new ReentrantLock();
    private static final ReentrantReadWriteLock READ_WRITE = new ReentrantReadWriteLock();
    private static final Object MONITOR = new Object();

    private Callbacks() {}

    @JsClass("host")
    static final class Host extends JsValue {
        static native void log(String text);

        static native CompletableFuture<String> echo(String text);

        static native CompletableFuture<String> never();

        /** Calls the listener at once. */
        static native void dispatch(Consumer<String> listener, String way);

        static native void serve(Function<String, CompletionStage<String>> handler);
    }

    @Import(async = true, js = "async (text) => text")
    static native String download(String text);

    private static String waitBy(String way) {
        try {
            switch (way) {
                case "import" -> download(way);
                case "join" -> Host.echo(Host.echo(way).join()).get();
                case "sleep" -> Thread.sleep(5);
                case "timeout" -> Host.never().get(5, TimeUnit.MILLISECONDS);
                case "fail" -> throw new IllegalArgumentException(download("after the wait"));
                case "early" -> throw new IllegalArgumentException("before any wait");
                case "monitor" -> {
                    synchronized (MONITOR) {
                        Host.log("in");
                        Host.log(Host.echo("out").join());
                    }
                }
                case "lock" -> waitHolding(LOCK);
                case "read" -> waitHolding(READ_WRITE.readLock());
                case "write" -> waitHolding(READ_WRITE.writeLock());
                case "queue" -> {
                    // The queue releases its lock while it waits.
                    var queue = new ArrayBlockingQueue<String>(1);
                    Host.echo(way).thenAccept(queue::add);
                    queue.take();
                }
                default -> {}
            }
            return way;
        } catch (TimeoutException expected) {
            return "timed out";
        } catch (InterruptedException | java.util.concurrent.ExecutionException unexpected) {
            throw new AssertionError(unexpected);
        }
    }

    private static void waitHolding(Lock lock) {
        lock.lock();
        try {
            Host.log("in");
            Host.log(download("out"));
        } finally {
            lock.unlock();
        }
    }

    @Export
    static boolean isLocked() {
        return LOCK.isLocked() || READ_WRITE.isWriteLocked() || READ_WRITE.getReadLockCount() > 0;
    }

    @Export
    static void dispatchLocked(String way) {
        LOCK.lock();
        try {
            dispatchInCall(way);
        } finally {
            LOCK.unlock();
        }
    }

    @Export
    static Consumer<String> listener() {
        return way -> {
            Host.log("start");
            Host.log("end " + waitBy(way));
        };
    }

    @Export
    static void dispatchInCall(String way) {
        synchronized (Callbacks.class) {
            Host.dispatch(listener(), way);
            Host.log("returned " + Thread.holdsLock(Callbacks.class));
        }
    }

    @Export(async = true)
    static void dispatchOnThread(String way) {
        dispatchInCall(way);
    }

    /** A callback that does not block is on its caller's thread, and has its monitors. */
    @Export
    static synchronized void reenter() {
        Thread caller = Thread.currentThread();
        Host.dispatch(way -> {
            synchronized (Callbacks.class) {
                Host.log("same " + (Thread.currentThread() == caller));
            }
        }, "");
    }

    @Export
    static void serve() {
        Host.serve(way -> way.equals("pool")
                ? CompletableFuture.supplyAsync(() -> waitBy("sleep"))
                : CompletableFuture.completedFuture(waitBy(way)));
    }

    @Export
    static void waitInStage() {
        Host.echo("join").thenAccept(listener());
    }

    @Export
    static IntSupplier needsResult() {
        return () -> download("x").length();
    }
}
