package cortado.runtime;

import cortado.runtime.link.Import;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;

/** Connects futures to JavaScript's promises. The loader's side is {@code promises.mjs}. */
public final class Futures {
    /** The promises that have yet to complete their futures. To the analysis it is zero unless Java takes promises. */
    private static int incoming;

    /** The futures that have yet to settle their promises. */
    private static int outgoing;

    private Futures() {}

    /** Whether only the event loop can complete some future. */
    public static boolean awaitsPromise() {
        return incoming != 0;
    }

    public static boolean owesPromise() {
        return outgoing != 0;
    }

    static CompletableFuture<Object> newFuture() {
        incoming++;
        return new CompletableFuture<>();
    }

    static void complete(CompletableFuture<Object> future, Object value) {
        incoming--;
        future.complete(value);
    }

    static void fail(CompletableFuture<Object> future, Throwable failure) {
        incoming--;
        future.completeExceptionally(failure);
    }

    /** Keeps the outcome of a future, and tells the loader to fetch it. */
    static final class Watcher implements BiConsumer<Object, Throwable> {
        private Object value;
        private Throwable failure;

        @Override
        public void accept(Object result, Throwable exception) {
            value = result;
            failure = exception;
            outgoing--;
            announce(this);
        }
    }

    static Watcher newWatcher() {
        return new Watcher();
    }

    static void watch(CompletionStage<?> stage, Watcher watcher) {
        outgoing++;
        keepHostAlive();
        stage.whenComplete(watcher);
    }

    /** Without threads, the program sets no timer. */
    private static void keepHostAlive() {}

    static Object outcome(Watcher watcher) throws Throwable {
        Throwable failure = watcher.failure;
        if (failure == null) {
            return watcher.value;
        }
        throw failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }

    @Import(module = "js", name = "announce#")
    private static native void announce(Watcher watcher);
}
