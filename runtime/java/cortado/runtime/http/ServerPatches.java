package cortado.runtime.http;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsServer;
import cortado.runtime.Target;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.threads.Threading;
import java.io.IOException;
import java.net.InetSocketAddress;

/** Connects {@code com.sun.net.httpserver} to {@link HostServer}. A command component keeps the JDK's own server. */
final class ServerPatches {
    private ServerPatches() {}

    @Patch("com/sun/net/httpserver/HttpServer")
    static final class ServerPatch {
        @Replace
        static HttpServer create(InetSocketAddress address, int backlog) throws IOException {
            if (Target.isJavaScript || Target.isHandler) {
                Threading.require();
                return new HostServer(address, backlog);
            }
            Target.requireHandler();
            return createOnSockets(address, backlog);
        }

        @Original("create")
        private static native HttpServer createOnSockets(InetSocketAddress address, int backlog) throws IOException;
    }

    @Patch("com/sun/net/httpserver/HttpsServer")
    static final class SecureServerPatch {
        @Replace
        static HttpsServer create(InetSocketAddress address, int backlog) {
            throw Unsupported.onHost("HttpsServer; use HttpServer, and let the host or a proxy do TLS");
        }
    }

    @Patch("sun/net/httpserver/UnmodifiableHeaders")
    static final class ReadOnlyHeaders {
        @Alias
        ReadOnlyHeaders(Headers headers) {}
    }

    @Patch("sun/net/httpserver/Code")
    static final class Statuses {
        /** The reason phrase, after a space. */
        @Alias
        static native String msg(int status);
    }
}
