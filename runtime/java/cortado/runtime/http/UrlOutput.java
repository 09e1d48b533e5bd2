package cortado.runtime.http;

import java.io.IOException;
import java.net.URL;

/** The body of a request that an {@code HttpURLConnection} streams. */
final class UrlOutput extends BodyOutput {
    private final SentRequest request;
    private final URL url;
    private boolean isClosed;

    UrlOutput(SentRequest request, long length, URL url) {
        this.request = request;
        this.url = url;
        open(request, length, Deadline.NONE);
    }

    @Override
    void checkWritable(int length) throws IOException {
        if (isClosed) {
            throw new IOException("Stream is closed");
        } else if (!hasRoomFor(length)) {
            throw new IOException("too many bytes written");
        }
    }

    /** A host that cannot connect only closes the body, and gives the reason in place of the response. */
    @Override
    IOException translate(TransferException failure) {
        try {
            request.awaitResponse(Deadline.NONE);
        } catch (TransferException reason) {
            if (reason.failure != Failure.CUT_OFF) {
                return UrlFailures.of(reason, url);
            }
        }
        return new IOException("Error writing request body to server");
    }

    @Override
    public void flush() throws IOException {
        drain();
    }

    @Override
    public void close() throws IOException {
        isClosed = true;
        if (isShort()) {
            request.close();
            throw new IOException("insufficient data written");
        }
        finish();
    }
}
