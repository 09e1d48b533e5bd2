package cortado.runtime.http;

import cortado.runtime.Release;
import cortado.runtime.Unsupported;
import cortado.runtime.lang.Timeouts;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.HttpRetryException;
import java.net.HttpURLConnection;
import java.net.PasswordAuthentication;
import java.net.ProtocolException;
import java.net.URL;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The life of an {@code HttpURLConnection}: its request, those after redirects and challenges, and the response. */
final class UrlSession {
    private static final int MAX_REQUESTS = Integer.getInteger("http.maxRedirects", 20);

    /** A program cannot read these back. */
    private static final String[] SECRET = {"Authorization", "Proxy-Authorization"};

    private static Logins logins;

    private final HttpURLConnection connection;
    private final ConnectionPatches.State state;
    private final UrlRequest request;
    private Authenticator authenticator;
    private boolean isConnecting;

    // The body is either kept, so that it can be sent again, or streamed.
    private ByteArrayOutputStream keptBody;
    private UrlOutput streamedBody;

    /** The answer to the last challenge. */
    private String authorization;

    private RequestHead head;
    private SentRequest transfer;
    private boolean hasRetried;
    private ResponseHead reply;
    private UrlInput input;

    /** What every further call for the input throws. */
    private IOException failure;

    UrlSession(HttpURLConnection connection, boolean isDirect) {
        this.connection = connection;
        state = (ConnectionPatches.State) (Object) connection;
        request = new UrlRequest(connection, isDirect);
    }

    void checkNotConnecting(String message) {
        if (isConnecting) {
            throw new IllegalStateException(message);
        }
    }

    void setAuthenticator(Authenticator authenticator) {
        checkNotConnecting("Authenticator must be set before connecting");
        this.authenticator = Objects.requireNonNull(authenticator);
    }

    void addProperty(String name, String value, boolean replaces) {
        checkNotConnecting("Already connected");
        request.addProperty(Objects.requireNonNull(name, "key is null"), value, replaces);
    }

    String property(String name) {
        return name == null || Fields.isAmong(name, SECRET) ? null : request.properties.last(name);
    }

    Map<String, List<String>> properties() {
        checkNotConnecting("Already connected");
        Fields shown = new Fields();
        for (int i = 0; i < request.properties.size(); i++) {
            if (!Fields.isAmong(request.properties.name(i), SECRET)) {
                shown.add(request.properties.name(i), request.properties.value(i));
            }
        }
        return UrlHeaders.readOnly(shown.groupInto(new HashMap<>()));
    }

    /** A host cannot connect without sending. So a request without effects is sent, to learn if it can connect. */
    void connect() throws IOException {
        boolean isSafe = !connection.getDoOutput() && (state.method.equals("GET") || state.method.equals("HEAD"));
        if (isSafe && !state.connected && head == null) {
            isConnecting = true;
            try {
                exchange();
            } catch (TransferException cause) {
                closeTransfer();
                if (UrlFailures.isOfConnecting(cause)) {
                    head = null;
                    throw UrlFailures.of(cause, connection.getURL());
                }
                failure = UrlFailures.of(cause, connection.getURL());
            }
        }
        isConnecting = state.connected = true;
    }

    void disconnect() {
        if (input != null) {
            input.close();
        }
        closeTransfer();
        state.connected = false;
    }

    private void closeTransfer() {
        if (transfer != null) {
            transfer.close();
        }
    }

    OutputStream output() throws IOException {
        isConnecting = true;
        if (!connection.getDoOutput()) {
            throw new ProtocolException("cannot write to a URLConnection if doOutput=false - call setDoOutput(true)");
        } else if (reply != null) {
            throw new ProtocolException("Cannot write output after reading input.");
        }
        state.method = state.method.equals("GET") ? "POST" : state.method;
        state.connected = true;
        if (streamedLength() == Transfer.NO_BODY) {
            return keptBody = keptBody == null ? new ByteArrayOutputStream() : keptBody;
        } else if (streamedBody == null) {
            try {
                send(streamedLength());
            } catch (TransferException cause) {
                throw UrlFailures.of(cause, connection.getURL());
            }
            streamedBody = new UrlOutput(transfer, head.bodyLength, connection.getURL());
        }
        return streamedBody;
    }

    private long streamedLength() {
        long fixed = state.fixedContentLengthLong != -1 ? state.fixedContentLengthLong : state.fixedContentLength;
        return state.chunkLength != -1 ? Transfer.UNKNOWN_LENGTH : fixed != -1 ? fixed : Transfer.NO_BODY;
    }

    InputStream input() throws IOException {
        isConnecting = true;
        if (!connection.getDoInput()) {
            throw new ProtocolException("Cannot read from URLConnection if doInput=false (call setDoInput(true))");
        }
        if (input == null && failure == null) {
            try {
                receive();
            } catch (TransferException cause) {
                failure = UrlFailures.of(cause, connection.getURL());
            } catch (IOException thrown) {
                failure = thrown;
            } finally {
                if (input == null) {
                    closeTransfer();
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
        return input;
    }

    InputStream errorInput() {
        boolean isError = input != null && state.connected && reply.status >= 400;
        return isError && reply.bodyLength(state.method) != 0 ? input : null;
    }

    UrlHeaders headers() {
        try {
            input();
        } catch (IOException reported) {
            // The methods that can throw do so.
        }
        return new UrlHeaders(reply);
    }

    private void receive() throws IOException, TransferException {
        if (streamedLength() != Transfer.NO_BODY) {
            output().close();
        }
        for (int count = 1; ; count++) {
            if (reply == null) {
                exchange();
            }
            if (!answersChallenge() && !followsRedirect()) {
                break;
            }
            closeTransfer();
            reply = null;
            if (count >= MAX_REQUESTS) {
                String gap = Release.feature() < 21 ? "  " : " ";
                throw new ProtocolException("Server redirected too many" + gap + "times (" + count + ")");
            }
        }
        state.connected = true;
        input = new UrlInput(transfer, reply.bodyLength(state.method), connection);
        UnreadBodies.watch(input);
        if (reply.status == 404 || reply.status == 410) {
            throw new FileNotFoundException(state.url.toString());
        } else if (reply.status >= 400) {
            throw new IOException("Server returned HTTP response code: " + reply.status + " for URL: " + state.url);
        }
    }

    /** As the JDK does, it tries once more if the server closes the connection without a word. */
    private void exchange() throws IOException, TransferException {
        while (reply == null) {
            try {
                if (streamedBody == null) {
                    sendWhole();
                }
                reply = transfer.awaitResponse(new Deadline(Timeouts.ofWait(connection.getReadTimeout()), false));
            } catch (TransferException cause) {
                if (cause.failure != Failure.CUT_OFF || hasRetried || !mayRepeat()) {
                    throw cause;
                }
                hasRetried = true;
                closeTransfer();
            }
        }
        state.url = reply.finalUrl == null ? state.url : new URL(reply.finalUrl);
        request.storeCookies(reply);
    }

    private boolean mayRepeat() {
        boolean repeatsPosts = Fields.isSameName(System.getProperty("sun.net.http.retryPost", "true"), "true");
        return streamedBody == null && (repeatsPosts || !state.method.equals("POST"));
    }

    private void sendWhole() throws IOException, TransferException {
        send(keptBody == null ? Transfer.NO_BODY : keptBody.size());
        if (head.bodyLength != Transfer.NO_BODY) {
            try {
                transfer.write(keptBody.toByteArray(), 0, (int) head.bodyLength, Deadline.NONE);
                transfer.finish(Deadline.NONE);
            } catch (TransferException stopped) {
                // The response or its failure tells why.
            }
        }
    }

    private void send(long bodyLength) throws IOException, TransferException {
        UnreadBodies.sweep();
        head = request.head(bodyLength);
        if (authorization != null) {
            head.fields.set("Authorization", authorization);
        } else if (logins != null) {
            head.fields.addIfAbsent("Authorization", logins.find(authenticator(), head));
        }
        transfer = SentRequest.send(head);
    }

    private Authenticator authenticator() {
        return authenticator != null ? authenticator : Authenticator.getDefault();
    }

    private boolean answersChallenge() throws IOException {
        if (reply.status != 401) {
            if (authorization != null) {
                logins.remember(authenticator(), head, authorization);
            }
            authorization = null;
            return false;
        } else if (streamedBody != null) {
            throw new HttpRetryException("cannot retry due to server authentication, in streaming mode", 401);
        }
        Authenticator source = authenticator();
        Challenge challenge = source == null ? null : Challenge.basicAmong(reply.fields);
        if (challenge == null) {
            Fields fields = reply.fields;
            if (source != null && (Challenge.offers(fields, "Digest") || Challenge.offers(fields, "NTLM"))) {
                throw Unsupported.feature("Digest and NTLM authentication");
            }
            return false;
        }
        logins = logins == null ? new Logins() : logins;
        logins.forget(source, head);
        URL url = state.url;
        PasswordAuthentication credentials = Authenticator.requestPasswordAuthentication(source, url.getHost(), null,
                portOf(url), url.getProtocol(),
                Objects.requireNonNullElse(challenge.realm, ""), "basic", url, Authenticator.RequestorType.SERVER);
        authorization = credentials == null ? null : challenge.answer(credentials);
        return credentials != null;
    }

    private boolean followsRedirect() throws IOException {
        int status = reply.status;
        String location = reply.fields.last("Location");
        boolean isRedirect = status >= 300 && status <= 303 || status == 307;
        if (!isRedirect || location == null || !connection.getInstanceFollowRedirects()) {
            return false;
        }
        URL from = state.url;
        URL to = new URL(from, location);
        if (!to.getProtocol().equals(from.getProtocol())) {
            return false;
        } else if (streamedBody != null) {
            throw new HttpRetryException("cannot retry due to redirection, in streaming mode", status, location);
        }
        state.url = to;
        if (state.method.equals("POST") && status != 307 && !Boolean.getBoolean("http.strictPostRedirect")) {
            state.method = "GET";
            keptBody = null;
            request.properties = new Fields();
        } else if (!Fields.isSameName(to.getHost(), from.getHost()) || portOf(to) != portOf(from)) {
            request.properties.remove("Authorization");
            request.properties.remove("Cookie");
            request.properties.remove("Cookie2");
            request.properties.remove("Host");
        }
        return true;
    }

    private static int portOf(URL url) {
        return url.getPort() < 0 ? url.getDefaultPort() : url.getPort();
    }
}
