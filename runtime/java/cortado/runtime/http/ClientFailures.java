package cortado.runtime.http;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Cold;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import javax.net.ssl.SSLHandshakeException;

/** The exceptions of {@code HttpClient}, with the classes and messages that they have on a JVM. */
@Cold
final class ClientFailures {
    private ClientFailures() {}

    static Throwable beforeHead(TransferException cause) {
        String message = cause.getMessage();
        return switch (cause.failure) {
            case REFUSED -> new ConnectException().initCause(new ClosedChannelException());
            case UNKNOWN_HOST -> new ConnectException().initCause(new UnresolvedAddressException());
            case DENIED -> new ConnectException(message);
            case TLS -> new SSLHandshakeException(message);
            case CONNECT_TIMEOUT -> new HttpConnectTimeoutException("HTTP connect timed out");
            case TIMEOUT -> new HttpTimeoutException("request timed out");
            case CUT_OFF -> new IOException("HTTP/1.1 header parser received no bytes");
            case MALFORMED -> new ProtocolException(message);
            case UNSUPPORTED -> Unsupported.feature(message);
            case INTERRUPTED -> {
                Thread.interrupted();
                yield new InterruptedException();
            }
            case CLOSED, OTHER -> cause.toIoException();
        };
    }

    /** What {@code send} throws where the future of {@code sendAsync} would fail with this cause. */
    static IOException ofSend(Throwable cause) {
        if (cause instanceof IllegalArgumentException) {
            throw new IllegalArgumentException(cause.getMessage(), cause);
        } else if (cause instanceof SecurityException) {
            throw new SecurityException(cause.getMessage(), cause);
        }
        boolean keepsClass = cause instanceof HttpTimeoutException || cause instanceof ConnectException
                || cause instanceof SSLHandshakeException || cause instanceof ProtocolException;
        return keepsClass ? (IOException) cause : new IOException(cause.getMessage(), cause);
    }
}
