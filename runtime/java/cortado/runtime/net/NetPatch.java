package cortado.runtime.net;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.SocketOption;
import java.net.StandardProtocolFamily;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Set;

/** The system calls below the JDK's sockets and channels, on {@link TcpSocket}. Like those of a non-blocking socket. */
@Patch("sun/nio/ch/Net")
final class NetPatch {
    private static final int SHUT_READ = 0;
    private static final int SHUT_WRITE = 1;

    @Alias
    static short POLLIN;

    @Alias
    static short POLLOUT;

    @Alias
    static short POLLCONN;

    @Alias
    static short POLLERR;

    @Replace("<clinit>")
    static void initialize() {
        POLLIN = Endpoint.READABLE;
        POLLOUT = Endpoint.WRITABLE;
        POLLCONN = Endpoint.WRITABLE;
        POLLERR = Endpoint.FAILED;
    }

    @Replace
    static boolean isIPv6Available() {
        return true;
    }

    @Replace
    static boolean isReusePortAvailable() {
        return false;
    }

    @Replace
    static boolean shouldSetBothIPv4AndIPv6Options() {
        return false;
    }

    @Replace
    static InetAddress anyLocalAddress(ProtocolFamily family) throws UnknownHostException {
        return InetAddress.getByAddress(new byte[family == StandardProtocolFamily.INET ? 4 : 16]);
    }

    @Replace
    static InetAddress inet4LoopbackAddress() throws UnknownHostException {
        return InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    }

    @Replace
    static InetAddress inet6LoopbackAddress() throws UnknownHostException {
        byte[] bytes = new byte[16];
        bytes[15] = 1;
        return InetAddress.getByAddress(bytes);
    }

    @Replace
    static FileDescriptor socket(ProtocolFamily family, boolean isStream) throws IOException {
        if (!isStream) {
            throw Sockets.lacking("UDP");
        }
        return TcpSocket.open(false);
    }

    @Replace
    @Jdk(until = 24)
    static FileDescriptor serverSocket(ProtocolFamily family, boolean isStream) {
        return TcpSocket.open(true);
    }

    @Replace
    @Jdk(since = 25)
    static FileDescriptor serverSocket(ProtocolFamily family) {
        return TcpSocket.open(true);
    }

    @Replace
    static void bind(ProtocolFamily family, FileDescriptor socket, InetAddress address, int port) throws IOException {
        Names.link();
        if (family == StandardProtocolFamily.INET || prefersVersion4()) {
            InetAddress single = address.isAnyLocalAddress() ? anyLocalAddress(StandardProtocolFamily.INET) : address;
            TcpSocket.of(socket).bind(single, port, false);
        } else {
            TcpSocket.of(socket).bind(address, port, true);
        }
    }

    private static boolean prefersVersion4() {
        return "true".equals(System.getProperty("java.net.preferIPv4Stack"));
    }

    @Replace
    static void listen(FileDescriptor socket, int backlog) throws IOException {
        TcpSocket.of(socket).listen(backlog);
    }

    @Replace
    static int accept(FileDescriptor listener, FileDescriptor socket, InetSocketAddress[] remote) throws IOException {
        TcpSocket accepted = Endpoint.of(listener).isClosed ? null : TcpSocket.of(listener).accept();
        if (accepted == null) {
            return Endpoint.UNAVAILABLE;
        }
        accepted.attachTo(socket);
        remote[0] = accepted.remote;
        return 1;
    }

    @Replace
    static int connect(ProtocolFamily family, FileDescriptor socket, InetAddress address, int port) throws IOException {
        Names.link();
        if (!Endpoint.of(socket).isClosed) {
            TcpSocket.of(socket).startConnect(address, port);
        }
        return Endpoint.UNAVAILABLE;
    }

    @Replace
    static boolean pollConnectNow(FileDescriptor socket) throws IOException {
        return !Endpoint.of(socket).isClosed && TcpSocket.of(socket).finishConnect();
    }

    @Replace
    static InetSocketAddress localAddress(FileDescriptor socket) {
        return TcpSocket.of(socket).localOrWildcard();
    }

    @Replace
    static int available(FileDescriptor socket) {
        return TcpSocket.of(socket).available();
    }

    @Replace
    static void shutdown(FileDescriptor socket, int direction) throws IOException {
        if (direction != SHUT_WRITE) {
            TcpSocket.of(socket).shutInput();
        }
        if (direction != SHUT_READ) {
            TcpSocket.of(socket).shutOutput();
        }
    }

    @Replace
    static int sendOOB(FileDescriptor socket, byte data) throws IOException {
        throw Sockets.refusing("the urgent data of TCP");
    }

    @Replace
    static Object getSocketOption(FileDescriptor socket, ProtocolFamily family, SocketOption<?> option) {
        return TcpSocket.of(socket).options.get(option);
    }

    @Replace
    static void setSocketOption(FileDescriptor socket, ProtocolFamily family, SocketOption<?> option, Object value)
            throws IOException {
        TcpSocket.of(socket).options.set(option, value);
        TcpSocket.of(socket).applyOptions();
    }

    /** A socket has none of the options that only some systems have. */
    @Patch("sun/net/ext/ExtendedSocketOptions")
    static final class ExtensionsPatch {
        @Replace
        static Set<SocketOption<?>> serverSocketOptions() {
            return Collections.emptySet();
        }

        @Replace
        static Set<SocketOption<?>> clientSocketOptions() {
            return Collections.emptySet();
        }

        @Replace
        static Set<SocketOption<?>> unixDomainSocketOptions() {
            return Collections.emptySet();
        }
    }

    /** The subclasses for each system load a native library. */
    @Patch("jdk/net/ExtendedSocketOptions$PlatformSocketOptions")
    static final class PlatformPatch {
        @Alias
        PlatformPatch() {}

        @Replace
        private static PlatformPatch create() {
            return new PlatformPatch();
        }
    }
}
