package cortado.runtime.net;

import cortado.runtime.Release;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.net.Dispatchers.Dispatcher;
import java.io.FileDescriptor;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ref.Cleaner;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.SocketException;

/** Puts {@code Socket} and {@code ServerSocket} on {@link Endpoint}. */
final class SocketPatches {
    private SocketPatches() {}

    @Patch("java/net/SocketImpl")
    static class Implementation {
        @Replace("<clinit>")
        @Jdk(until = 17)
        static void initialize() {}

        @Replace
        static Implementation createPlatformSocketImpl(boolean isServer) throws SocketException {
            Sockets.require();
            return new Platform(isServer);
        }

        @Alias
        protected native void connect(SocketAddress remote, int millis) throws IOException;
    }

    @Patch("sun/nio/ch/NioSocketImpl")
    static final class Platform extends Implementation {
        @Alias
        Platform(boolean isServer) {}

        /** Only a virtual thread can be interrupted in a socket. */
        @Replace
        private void park(FileDescriptor socket, int events, long nanos) throws IOException {
            boolean isVirtual = Release.feature() >= 21 && ((ThreadKind) (Object) Thread.currentThread()).isVirtual();
            Endpoint.of(socket).await(events, nanos, isVirtual);
            if (isVirtual && Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException();
            }
        }

        @Replace
        private int tryRead(FileDescriptor socket, byte[] bytes, int offset, int length) throws IOException {
            return Endpoint.of(socket).read(bytes, offset, length);
        }

        @Replace
        private int tryWrite(FileDescriptor socket, byte[] bytes, int offset, int length) throws IOException {
            Endpoint endpoint = Endpoint.of(socket);
            int count;
            try {
                count = endpoint.write(bytes, offset, length);
            } catch (IOException failure) {
                // The JDK would convert it too, but copy a stack trace that the module may lack.
                throw new SocketException(failure.getMessage());
            }
            while (count > 0 && !endpoint.isClosed && endpoint.hasBacklog()) {
                park(socket, Endpoint.WRITABLE, 0);
            }
            return endpoint.isClosed ? Endpoint.UNAVAILABLE : count;
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        static void close(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(until = 24)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket) {
            Endpoint.of(socket).close();
        }

        @Redirect("sun/nio/ch/NativeDispatcher")
        @Jdk(since = 25)
        static void preClose(Dispatcher dispatcher, FileDescriptor socket, long reader, long writer) {
            Endpoint.of(socket).close();
        }

        /** A cleaner would link weak references, only to close the sockets that a program forgets. */
        @Redirect("jdk/internal/ref/CleanerFactory")
        static Cleaner cleaner() {
            return null;
        }

        @Redirect("java/lang/ref/Cleaner")
        static Cleaner.Cleanable register(Cleaner cleaner, Object socket, Runnable closer) {
            return new Closer(closer);
        }
    }

    static final class Closer implements Cleaner.Cleanable {
        private final Runnable action;

        Closer(Runnable action) {
            this.action = action;
        }

        @Override
        public void clean() {
            action.run();
        }
    }

    @Patch("java/lang/Thread")
    static final class ThreadKind {
        @Alias
        @Jdk(since = 19)
        native boolean isVirtual();
    }

    @Patch("java/net/DelegatingSocketImpl")
    static class Delegating {
        @Alias
        Implementation delegate;
    }

    @Patch("java/net/ProxySelector")
    static final class ProxyChoice {
        /** Null unless the program has got or set the default. */
        @Alias
        static ProxySelector theProxySelector;
    }

    /** Every client socket is one of these. The JDK would always ask a {@code ProxySelector}, which links much. */
    @Patch("java/net/SocksSocketImpl")
    static final class Socks extends Delegating {
        @Alias
        private String server;

        @Replace
        protected void connect(SocketAddress remote, int millis) throws IOException {
            if (server != null || ProxyChoice.theProxySelector != null) {
                connectThroughProxy(remote, millis);
            } else if (!(remote instanceof InetSocketAddress)) {
                throw new IllegalArgumentException("Unsupported address type");
            } else if (!System.getProperty("socksProxyHost", "").isEmpty()) {
                throw Sockets.lacking("the property socksProxyHost; pass a Proxy to the Socket");
            } else {
                delegate.connect(remote, millis);
            }
        }

        @Original("connect")
        private native void connectThroughProxy(SocketAddress remote, int millis) throws IOException;
    }

    /** The JDK makes this tunnel with the internals of its own {@code HttpURLConnection}. */
    @Patch("java/net/HttpConnectSocketImpl")
    static final class Tunnel {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        protected void connect(SocketAddress remote, int millis) throws IOException {
            throw Sockets.lacking("a Socket through an HTTP proxy");
        }
    }
}
