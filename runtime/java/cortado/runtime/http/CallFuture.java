package cortado.runtime.http;

import java.net.http.HttpResponse;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;

/** The result of {@code sendAsync}, or a stage that depends on it. Cancelling either cancels the call. */
final class CallFuture<T> extends CompletableFuture<T> {
    private final Call<?> call;

    private CallFuture(Call<?> call) {
        this.call = call;
    }

    /** The executor, if there is one, only launches the worker, so that its size does not limit the calls. */
    static <T> CompletableFuture<HttpResponse<T>> start(Call<T> call, Executor executor) {
        CallFuture<HttpResponse<T>> future = new CallFuture<>(call);
        Runnable work = () -> {
            try {
                future.complete(call.run());
            } catch (Throwable failure) {
                future.completeExceptionally(new CompletionException(failure));
            }
        };
        try {
            if (executor == null) {
                HostClient.startWorker(work);
            } else {
                executor.execute(() -> HostClient.startWorker(work));
            }
        } catch (RuntimeException rejection) {
            call.end();
            throw rejection;
        }
        return future;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new CallFuture<>(call);
    }

    @Override
    public boolean cancel(boolean mayInterrupt) {
        boolean cancelsCall = mayInterrupt && !isDone();
        boolean isCancelled = super.cancel(mayInterrupt);
        if (cancelsCall) {
            call.cancel();
        }
        return isCancelled;
    }
}
