package cortado.runtime.net;

import cortado.runtime.host.Canonical;
import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Import;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;

/**
 * A {@code tcp-socket} of {@code wasi:sockets}. Methods that give an {@code int} give one of the {@link NetworkErrors}.
 * Results are returned in scratch memory, since the host allocates nothing for them.
 */
final class WasiTcp {
    private static final String TCP = "wasi:sockets/tcp" + Canonical.WASI;
    private static final String METHOD = "[method]tcp-socket.";
    private static final int SHUTDOWN_SEND = 1;

    // Where a result has its payload: after the tag if that is only an error, else aligned for a handle.
    private static final int BARE = 1;
    private static final int ALIGNED = 4;

    // The layout of a returned `ip-socket-address`.
    private static final int PORT = 8;
    private static final int VERSION_4 = 10;
    private static final int VERSION_6 = 16;

    /** How many numbers an {@code ip-socket-address} is passed as. */
    private static final int FLAT_SIZE = 12;

    final Pollable pollable;

    /** The handles that the last successful {@link #finishConnect} or {@link #accept} has given. */
    int input;

    int output;
    int accepted;

    private final int handle;

    WasiTcp(int handle) {
        this.handle = handle;
        pollable = Pollable.of(subscribe(handle));
    }

    /** Gives a handle, or the complement of an error. */
    static int create(InetAddress address) {
        create(address instanceof Inet6Address, Memory.base());
        return error(ALIGNED) == NetworkErrors.NONE ? payload(0) : ~error(ALIGNED);
    }

    int bind(InetAddress address, int port) {
        int[] a = flatten(address, port);
        startBind(handle, WasiNetwork.instance(), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10],
                a[11], Memory.base());
        if (error(BARE) == NetworkErrors.NONE) {
            do {
                finishBind(handle, Memory.base());
            } while (awaitsProgress());
        }
        return error(BARE);
    }

    int listen(int backlog) {
        // A host may not have this setting.
        setBacklog(handle, backlog, Memory.base());
        startListen(handle, Memory.base());
        if (error(BARE) == NetworkErrors.NONE) {
            do {
                finishListen(handle, Memory.base());
            } while (awaitsProgress());
        }
        return error(BARE);
    }

    private boolean awaitsProgress() {
        boolean isPending = error(BARE) == NetworkErrors.WOULD_BLOCK;
        if (isPending) {
            pollable.await(Timeouts.FOR_EVER, false);
        }
        return isPending;
    }

    int startConnect(InetAddress address, int port) {
        int[] a = flatten(address, port);
        startConnect(handle, WasiNetwork.instance(), a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10],
                a[11], Memory.base());
        return error(BARE);
    }

    int finishConnect() {
        finishConnect(handle, Memory.base());
        input = payload(0);
        output = payload(1);
        return error(ALIGNED);
    }

    int accept() {
        accept(handle, Memory.base());
        accepted = payload(0);
        input = payload(1);
        output = payload(2);
        return error(ALIGNED);
    }

    /** The wildcard stands for an address that the host no longer knows, as after a reset. */
    InetSocketAddress address(boolean isRemote) throws UnknownHostException {
        int result = Memory.base();
        if (isRemote) {
            remoteAddress(handle, result);
        } else {
            localAddress(handle, result);
        }
        if (error(ALIGNED) != NetworkErrors.NONE) {
            return new InetSocketAddress(0);
        }
        boolean isVersion6 = Memory.getByte(result + ALIGNED) != 0;
        int port = Canonical.getShort(result + PORT);
        byte[] bytes = WasiNetwork.addressAt(result + (isVersion6 ? VERSION_6 : VERSION_4), isVersion6);
        return new InetSocketAddress(InetAddress.getByAddress(bytes), port);
    }

    /** A host that lacks one of these options ignores it. */
    void configure(TcpOptions options) {
        setKeepAlive(handle, options.keepsAlive, Memory.base());
        if (options.sendBufferSize > 0) {
            setSendBufferSize(handle, options.sendBufferSize, Memory.base());
        }
        if (options.receiveBufferSize > 0) {
            setReceiveBufferSize(handle, options.receiveBufferSize, Memory.base());
        }
    }

    /** This fails only on a connection that is gone already. */
    void sendEnd() {
        shutdown(handle, SHUTDOWN_SEND, Memory.base());
    }

    /** Its streams must have been dropped. */
    void close() {
        pollable.close();
        drop(handle);
    }

    private static int error(int offset) {
        return WasiNetwork.errorAt(Memory.base(), offset);
    }

    private static int payload(int index) {
        return Memory.getInt(Memory.base() + ALIGNED + Integer.BYTES * index);
    }

    /** The case and the port; then four bytes, or else the flow, eight groups and the scope. */
    private static int[] flatten(InetAddress address, int port) {
        int[] flat = new int[FLAT_SIZE];
        byte[] bytes = address.getAddress();
        flat[1] = port;
        if (address instanceof Inet6Address scoped) {
            flat[0] = 1;
            for (int i = 0; i < bytes.length; i += 2) {
                flat[3 + i / 2] = (bytes[i] & 0xff) << 8 | bytes[i + 1] & 0xff;
            }
            flat[FLAT_SIZE - 1] = scoped.getScopeId();
        } else {
            for (int i = 0; i < bytes.length; i++) {
                flat[2 + i] = bytes[i] & 0xff;
            }
        }
        return flat;
    }

    @Import(module = "wasi:sockets/tcp-create-socket" + Canonical.WASI, name = "create-tcp-socket")
    private static native void create(boolean isVersion6, int result);

    @Import(module = TCP, name = METHOD + "subscribe")
    private static native int subscribe(int socket);

    @Import(module = TCP, name = METHOD + "start-bind")
    private static native void startBind(int socket, int network, int family, int port, int a, int b, int c, int d,
            int e, int f, int g, int h, int i, int j, int result);

    @Import(module = TCP, name = METHOD + "finish-bind")
    private static native void finishBind(int socket, int result);

    @Import(module = TCP, name = METHOD + "set-listen-backlog-size")
    private static native void setBacklog(int socket, long size, int result);

    @Import(module = TCP, name = METHOD + "start-listen")
    private static native void startListen(int socket, int result);

    @Import(module = TCP, name = METHOD + "finish-listen")
    private static native void finishListen(int socket, int result);

    @Import(module = TCP, name = METHOD + "start-connect")
    private static native void startConnect(int socket, int network, int family, int port, int a, int b, int c, int d,
            int e, int f, int g, int h, int i, int j, int result);

    @Import(module = TCP, name = METHOD + "finish-connect")
    private static native void finishConnect(int socket, int result);

    @Import(module = TCP, name = METHOD + "accept")
    private static native void accept(int socket, int result);

    @Import(module = TCP, name = METHOD + "local-address")
    private static native void localAddress(int socket, int result);

    @Import(module = TCP, name = METHOD + "remote-address")
    private static native void remoteAddress(int socket, int result);

    @Import(module = TCP, name = METHOD + "set-keep-alive-enabled")
    private static native void setKeepAlive(int socket, boolean isEnabled, int result);

    @Import(module = TCP, name = METHOD + "set-send-buffer-size")
    private static native void setSendBufferSize(int socket, long size, int result);

    @Import(module = TCP, name = METHOD + "set-receive-buffer-size")
    private static native void setReceiveBufferSize(int socket, long size, int result);

    @Import(module = TCP, name = METHOD + "shutdown")
    private static native void shutdown(int socket, int direction, int result);

    @Import(module = TCP, name = "[resource-drop]tcp-socket")
    private static native void drop(int socket);
}
