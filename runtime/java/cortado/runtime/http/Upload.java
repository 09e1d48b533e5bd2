package cortado.runtime.http;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.Flow;

/** Writes what a publisher gives to the body of a request, one buffer at a time. The publisher may use any thread. */
final class Upload implements Flow.Subscriber<ByteBuffer> {
    private static final int PIECE = 16 * 1024;

    private final Call<?> call;
    private final Transfer transfer;
    private final long length;
    private long written;

    private Flow.Subscription subscription;
    private ByteBuffer offered;
    private boolean isComplete;
    private Throwable error;

    Upload(Call<?> call, Transfer transfer, long length) {
        this.call = call;
        this.transfer = transfer;
        this.length = length;
    }

    /** Returns early if the host takes no more, since the response or its failure then tells why. */
    void send(Flow.Publisher<ByteBuffer> publisher, Deadline deadline) throws Throwable {
        try {
            publisher.subscribe(this);
            for (ByteBuffer buffer; (buffer = next(deadline)) != null; ) {
                write(buffer, deadline);
            }
            if (written < length) {
                throw new IOException("Too few bytes returned by the publisher (" + written + "/" + length + ")");
            }
            transfer.finish(deadline);
        } catch (TransferException failure) {
            if (failure.failure != Failure.CUT_OFF) {
                throw failure;
            }
        } finally {
            if (subscription != null && !isComplete) {
                subscription.cancel();
            }
        }
    }

    /** Null at the end. */
    private ByteBuffer next(Deadline deadline) throws Throwable {
        while (subscription == null && !isComplete) {
            call.awaitSignal(deadline);
        }
        if (offered == null && !isComplete) {
            subscription.request(1);
        }
        while (offered == null && !isComplete) {
            call.awaitSignal(deadline);
        }
        if (error != null) {
            throw error;
        }
        ByteBuffer buffer = offered;
        offered = null;
        return buffer;
    }

    private void write(ByteBuffer buffer, Deadline deadline) throws IOException, TransferException {
        written += buffer.remaining();
        if (length != Transfer.UNKNOWN_LENGTH && written > length) {
            throw new IOException("Too many bytes in request body. Expected: " + length + ", got: " + written);
        }
        byte[] piece = new byte[Math.min(buffer.remaining(), PIECE)];
        while (buffer.hasRemaining()) {
            int count = Math.min(buffer.remaining(), piece.length);
            buffer.get(piece, 0, count);
            transfer.write(piece, 0, count, deadline);
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription subscription) {
        this.subscription = subscription;
        call.signal();
    }

    @Override
    public void onNext(ByteBuffer buffer) {
        if (offered != null) {
            onError(new IllegalStateException("the publisher has given more buffers than were requested"));
        }
        offered = Objects.requireNonNull(buffer);
        call.signal();
    }

    @Override
    public void onError(Throwable error) {
        this.error = Objects.requireNonNull(error);
        onComplete();
    }

    @Override
    public void onComplete() {
        isComplete = true;
        call.signal();
    }
}
