package cortado.runtime.net;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Patch;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.UnknownHostException;

/** Turns a host's errors into the exceptions that HotSpot throws on Linux. */
@Cold
final class NetworkErrors {
    static final int NONE = -1;

    // The cases of `error-code` in `wasi:sockets/network`.
    static final int ACCESS_DENIED = 1;
    static final int NOT_SUPPORTED = 2;
    static final int INVALID_ARGUMENT = 3;
    static final int OUT_OF_MEMORY = 4;
    static final int TIMEOUT = 5;
    static final int WOULD_BLOCK = 8;
    static final int INVALID_STATE = 9;
    static final int SOCKET_LIMIT = 10;
    static final int NOT_BINDABLE = 11;
    static final int ADDRESS_IN_USE = 12;
    static final int UNREACHABLE = 13;
    static final int REFUSED = 14;
    static final int RESET = 15;
    static final int ABORTED = 16;
    static final int UNRESOLVABLE = 18;
    static final int RESOLVER_BUSY = 19;
    static final int RESOLVER_FAILED = 20;

    // The loader's `sockets.mjs` has these too.
    static final int BROKEN_PIPE = 21;
    static final int NO_ROUTE_TO_NETWORK = 22;
    static final int FORBIDDEN_BY_SYSTEM = 23;
    static final int NO_SOCKETS = 24;
    static final int END_OF_STREAM = 25;

    private NetworkErrors() {}

    static SocketException ofBind(int error) {
        boolean isAboutAddress = error == ADDRESS_IN_USE || error == NOT_BINDABLE || error == FORBIDDEN_BY_SYSTEM;
        return isAboutAddress ? new BindException(describe(error)) : new SocketException(describe(error));
    }

    static SocketException ofConnect(int error) {
        if (error == REFUSED || error == TIMEOUT) {
            return new ConnectException(describe(error));
        }
        return error == UNREACHABLE ? new NoRouteToHostException(describe(error)) : ofBind(error);
    }

    static SocketException ofRead(int error) {
        return error == RESET ? new Reset("Connection reset") : new SocketException(describe(error));
    }

    static IOException ofWrite(int error) {
        return new IOException(describe(error));
    }

    static UnknownHostException ofLookup(String host, int error) {
        return new UnknownHostException(host + ": " + describe(error == INVALID_ARGUMENT ? UNRESOLVABLE : error));
    }

    private static String describe(int error) {
        return switch (error) {
            case ACCESS_DENIED -> "Permission denied: the host must allow the address, as with --allow-net HOST[:PORT]";
            case NOT_SUPPORTED -> "Operation not supported";
            case INVALID_ARGUMENT -> "Invalid argument";
            case OUT_OF_MEMORY -> "No buffer space available";
            case TIMEOUT -> "Connection timed out";
            case INVALID_STATE -> "Transport endpoint is not connected";
            case SOCKET_LIMIT -> "Too many open files";
            case NOT_BINDABLE -> "Cannot assign requested address";
            case ADDRESS_IN_USE -> "Address already in use";
            case UNREACHABLE -> "No route to host";
            case REFUSED -> "Connection refused";
            case RESET -> "Connection reset by peer";
            case ABORTED -> "Software caused connection abort";
            case UNRESOLVABLE -> "Name or service not known";
            case RESOLVER_BUSY -> "Temporary failure in name resolution";
            case RESOLVER_FAILED -> "Non-recoverable failure in name resolution; the host may need --allow-net";
            case BROKEN_PIPE -> "Broken pipe";
            case NO_ROUTE_TO_NETWORK -> "Network is unreachable";
            case FORBIDDEN_BY_SYSTEM -> "Permission denied";
            case NO_SOCKETS -> "cortado does not support sockets or name lookup here: they need Node, Deno or Bun";
            default -> "Unknown network error";
        };
    }

    /** The JDK remembers this exception, and throws it again at each later read. */
    @Patch("sun/net/ConnectionResetException")
    @SuppressWarnings("serial")
    static final class Reset extends SocketException {
        @Alias
        Reset(String message) {}
    }
}
