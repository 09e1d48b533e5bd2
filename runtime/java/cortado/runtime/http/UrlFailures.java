package cortado.runtime.http;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Cold;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.net.UnknownHostException;
import javax.net.ssl.SSLHandshakeException;

/** The exceptions of {@code HttpURLConnection}, with the classes and messages that they have on a JVM. */
@Cold
final class UrlFailures {
    private UrlFailures() {}

    static boolean isOfConnecting(TransferException cause) {
        return switch (cause.failure) {
            case REFUSED, UNKNOWN_HOST, DENIED, TLS, CONNECT_TIMEOUT -> true;
            default -> false;
        };
    }

    static IOException of(TransferException cause, URL url) {
        return switch (cause.failure) {
            case REFUSED -> new ConnectException("Connection refused");
            case UNKNOWN_HOST -> new UnknownHostException(url.getHost());
            case DENIED -> new ConnectException(cause.getMessage());
            case TLS -> new SSLHandshakeException(cause.getMessage());
            case CONNECT_TIMEOUT -> new SocketTimeoutException("Connect timed out");
            case TIMEOUT -> new SocketTimeoutException("Read timed out");
            case CUT_OFF -> new SocketException("Unexpected end of file from server");
            case MALFORMED -> new IOException("Invalid Http response");
            case CLOSED -> new SocketException("Socket closed");
            case UNSUPPORTED -> throw Unsupported.feature(cause.getMessage());
            case INTERRUPTED, OTHER -> cause.toIoException();
        };
    }
}
