package cortado.runtime.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;

/** Feeds the body of a response to a subscriber, as fast as that asks for it, and then ends the call. */
final class Download implements Runnable, Flow.Subscription {
    private static final int PIECE = 16 * 1024;

    private final Call<?> call;
    private final Transfer transfer;
    private final long length;
    private final Flow.Subscriber<List<ByteBuffer>> subscriber;

    /** What the caller waits for. A subscriber need not fail it when it is told of an error. */
    private final CompletableFuture<?> result;

    private long received;
    private long demand;
    private boolean isCancelled;
    private Throwable misuse;

    Download(Call<?> call, Transfer transfer, long length, Flow.Subscriber<List<ByteBuffer>> subscriber,
            CompletableFuture<?> result) {
        this.call = call;
        this.transfer = transfer;
        this.length = length;
        this.subscriber = subscriber;
        this.result = result;
    }

    @Override
    public void run() {
        try {
            try {
                subscriber.onSubscribe(this);
                feed();
            } finally {
                call.end();
            }
            if (isCancelled) {
                throw TransferException.closed();
            }
            subscriber.onComplete();
        } catch (TransferException failure) {
            fail(misuse != null ? misuse : translate(failure));
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    /** It reads ahead of the demand, since the end of the body needs none. */
    private void feed() throws TransferException {
        byte[] piece = new byte[(int) (length < 0 ? PIECE : Math.min(length, PIECE))];
        for (int count; received != length && (count = transfer.read(piece, 0, piece.length, Deadline.NONE)) > 0; ) {
            received += count;
            while (demand == 0) {
                call.awaitSignal(Deadline.NONE);
            }
            demand--;
            if (!isCancelled) {
                subscriber.onNext(List.of(ByteBuffer.wrap(Arrays.copyOf(piece, count)).asReadOnlyBuffer()));
            }
        }
        if (received < length) {
            throw new TransferException(Failure.CUT_OFF, null);
        }
    }

    private IOException translate(TransferException failure) {
        if (failure.failure != Failure.CUT_OFF) {
            return new IOException(isCancelled ? "subscription cancelled" : failure.getMessage());
        }
        return new IOException(length < 0
                ? "chunked transfer encoding, state: READING_LENGTH"
                : "fixed content-length: " + length + ", bytes received: " + received);
    }

    private void fail(Throwable failure) {
        try {
            if (!isCancelled) {
                subscriber.onError(failure);
            }
        } finally {
            result.completeExceptionally(failure);
        }
    }

    @Override
    public void request(long count) {
        if (count <= 0) {
            misuse = new IllegalArgumentException("non-positive subscription request: " + count);
            call.cancel();
        } else {
            demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
            call.signal();
        }
    }

    @Override
    public void cancel() {
        isCancelled = true;
        call.cancel();
    }
}
