package cortado.runtime.http;

import cortado.runtime.Release;
import cortado.runtime.lang.Timeouts;
import java.io.IOException;
import java.net.URLConnection;

/** The body of a response to an {@code HttpURLConnection}. It closes the transfer as soon as it has all of that. */
final class UrlInput extends BodyInput {
    private final URLConnection connection;

    /** Negative if the length is unknown. */
    private long remaining;

    UrlInput(Transfer transfer, long length, URLConnection connection) {
        super(transfer);
        this.connection = connection;
        remaining = length;
        received(0);
    }

    @Override
    Deadline deadline() {
        return new Deadline(Timeouts.ofWait(connection.getReadTimeout()), false);
    }

    @Override
    void received(int count) {
        remaining -= remaining > 0 ? Math.max(count, 0) : 0;
        if (count < 0 || remaining == 0) {
            end();
            transfer.close();
        }
    }

    /** Up to JDK 21, a body that is shorter than its declared length just ends. */
    @Override
    void report(TransferException failure) throws IOException {
        if (failure.failure != Failure.CUT_OFF) {
            throw UrlFailures.of(failure, connection.getURL());
        }
        transfer.close();
        if (remaining < 0 || Release.feature() > 21) {
            throw new IOException("Premature EOF");
        }
    }

    @Override
    IOException closedException() {
        return new IOException("stream is closed");
    }

    @Override
    public void close() {
        super.close();
        transfer.close();
    }
}
