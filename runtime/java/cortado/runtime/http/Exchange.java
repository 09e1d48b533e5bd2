package cortado.runtime.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpContext;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpPrincipal;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ClosedByInterruptException;
import java.util.Objects;

/**
 * A request and its response, as a handler sees them. It ends when the response's stream is closed, when it fails, or
 * when the response is complete and the handler has returned, since many handlers close nothing.
 */
final class Exchange extends HttpExchange {
    final ReceivedRequest request;

    private final HostServer server;
    private final Headers responseHeaders = new Headers();
    private final RequestBody requestBody;
    private final ResponseBody responseBody = new ResponseBody();

    // Filters may wrap the two bodies.
    private InputStream input;
    private OutputStream output = responseBody;

    private URI uri;
    private Context context;
    private Headers requestHeaders;
    private HttpPrincipal principal;
    private int status = -1;
    private boolean hasHandlerReturned;
    private boolean hasLostClient;
    private boolean hasRefusedBodyOfHead;
    private boolean isClosed;
    private boolean hasEnded;

    Exchange(HostServer server, ReceivedRequest request) {
        this.server = server;
        this.request = request;
        input = requestBody = new RequestBody();
    }

    void assign(URI uri, Context context) {
        this.uri = uri;
        this.context = context;
    }

    void setPrincipal(HttpPrincipal principal) {
        this.principal = principal;
    }

    boolean hasLostClient() {
        return hasLostClient;
    }

    boolean hasRefusedBodyOfHead() {
        return hasRefusedBodyOfHead;
    }

    boolean hasHandlerReturned() {
        return hasHandlerReturned;
    }

    void handlerReturned() {
        hasHandlerReturned = true;
        if (responseBody.isFinished()) {
            end();
        }
    }

    /** Ends the exchange as it is. The client gets what has been written of a body of fixed length. */
    void abort() {
        try {
            if (responseBody.isShort() && !hasEnded) {
                responseBody.drain();
            }
        } catch (IOException lost) {
            // Nobody is left to tell.
        } finally {
            end();
        }
    }

    private void end() {
        if (!hasEnded) {
            hasEnded = true;
            request.close();
            server.exchangeEnded();
        }
    }

    @Override
    public void sendResponseHeaders(int status, long length) throws IOException {
        if (responseBody.isOpened()) {
            throw new IOException("headers already sent");
        } else if (length < -1) {
            throw new IllegalArgumentException("Content-Length: " + length);
        }
        this.status = status;
        responseHeaders.set("Date", HttpDate.now());
        boolean forbidsBody = status < 200 || status == 204 || status == 304 || request.method().equals("HEAD");
        if (!forbidsBody && length == 0) {
            responseHeaders.set("Transfer-encoding", "chunked");
        } else if (!forbidsBody) {
            responseHeaders.set("Content-length", Long.toString(Math.max(length, 0)));
        }
        Fields fields = new Fields();
        fields.addAll(responseHeaders);
        if (forbidsBody || length < 0) {
            respond(status, fields, Transfer.NO_BODY);
            close();
        } else if (length == 0) {
            // A length that the handler has set would contradict the chunks.
            fields.remove("Content-Length");
            respond(status, fields, Transfer.UNKNOWN_LENGTH);
        } else {
            fields.remove("Transfer-Encoding");
            respond(status, fields, length);
        }
    }

    void respond(int status, Fields fields, long length) throws IOException {
        try {
            request.respond(status, fields, length);
        } catch (TransferException failure) {
            throw failed(failure);
        }
        responseBody.open(request, length, Deadline.INTERRUPT);
    }

    private IOException failed(TransferException failure) {
        hasLostClient |= failure.failure == Failure.CUT_OFF;
        end();
        return failure.failure == Failure.INTERRUPTED ? new ClosedByInterruptException() : failure.toIoException();
    }

    @Override
    public void close() {
        if (isClosed) {
            return;
        }
        isClosed = true;
        try {
            if (responseBody.isOpened()) {
                output.close();
            }
        } catch (IOException failure) {
            // The client sees the response cut off.
        } finally {
            abort();
        }
    }

    @Override
    public Headers getRequestHeaders() {
        if (requestHeaders == null) {
            Headers headers = new Headers();
            Fields fields = request.fields();
            for (int i = 0; i < fields.size(); i++) {
                headers.add(fields.name(i), fields.value(i));
            }
            requestHeaders = (Headers) (Object) new ServerPatches.ReadOnlyHeaders(headers);
        }
        return requestHeaders;
    }

    @Override
    public Headers getResponseHeaders() {
        return responseHeaders;
    }

    @Override
    public URI getRequestURI() {
        return uri;
    }

    @Override
    public String getRequestMethod() {
        return request.method();
    }

    @Override
    public HttpContext getHttpContext() {
        return context;
    }

    @Override
    public InputStream getRequestBody() {
        return input;
    }

    @Override
    public OutputStream getResponseBody() {
        return output;
    }

    @Override
    public void setStreams(InputStream input, OutputStream output) {
        this.input = input == null ? this.input : input;
        this.output = output == null ? this.output : output;
    }

    @Override
    public InetSocketAddress getRemoteAddress() {
        return request.remoteAddress();
    }

    @Override
    public InetSocketAddress getLocalAddress() {
        return request.localAddress();
    }

    @Override
    public int getResponseCode() {
        return status;
    }

    @Override
    public String getProtocol() {
        return request.protocol();
    }

    /** As in the JDK's server, all exchanges of a context share their attributes. */
    @Override
    public Object getAttribute(String name) {
        return context.getAttributes().get(Objects.requireNonNull(name, "null name parameter"));
    }

    @Override
    public void setAttribute(String name, Object value) {
        Objects.requireNonNull(name, "null name parameter");
        if (value == null) {
            context.getAttributes().remove(name);
        } else {
            context.getAttributes().put(name, value);
        }
    }

    @Override
    public HttpPrincipal getPrincipal() {
        return principal;
    }

    private final class RequestBody extends BodyInput {
        RequestBody() {
            super(request);
        }

        @Override
        Deadline deadline() {
            return Deadline.INTERRUPT;
        }

        @Override
        void report(TransferException failure) throws IOException {
            if (failure.failure != Failure.CUT_OFF) {
                throw failed(failure);
            }
            hasLostClient = true;
            throw new IOException("connection closed before all data received");
        }

        @Override
        IOException closedException() {
            return new IOException("Stream is closed");
        }
    }

    private final class ResponseBody extends BodyOutput {
        private boolean isClosed;

        private void checkOpened() throws IOException {
            if (!isOpened()) {
                throw new IOException("response headers not sent yet");
            }
        }

        @Override
        void checkWritable(int length) throws IOException {
            checkOpened();
            if (isClosed && length > 0) {
                hasRefusedBodyOfHead = request.method().equals("HEAD");
                throw new IOException("stream closed");
            } else if (!hasRoomFor(length)) {
                throw new IOException("too many bytes to write to stream");
            }
        }

        @Override
        IOException translate(TransferException failure) {
            return failed(failure);
        }

        @Override
        void finished() {
            if (hasHandlerReturned) {
                end();
            }
        }

        @Override
        public void flush() throws IOException {
            checkOpened();
            drain();
        }

        @Override
        public void close() throws IOException {
            checkOpened();
            if (isClosed) {
                return;
            }
            isClosed = true;
            try {
                if (isShort()) {
                    throw new IOException("insufficient bytes written to stream");
                }
                finish();
            } finally {
                requestBody.close();
                abort();
            }
        }
    }
}
