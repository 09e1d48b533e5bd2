package cortado.runtime.net;

import cortado.runtime.host.Pollable;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A socket on {@code wasi:sockets}, where each has one family. So a dual-stack listener is two of them. */
final class WasiSocket extends TcpSocket {
    /** Closed sockets with a backlog. Dropping their streams would stop all threads until their peers have read on. */
    private static final List<WasiSocket> DRAINING = new ArrayList<>();

    /** Null until the family is known. */
    private WasiTcp tcp;

    /** The IPv6 half of a listener on the wildcard address, if the host has given one. */
    private WasiTcp twin;

    private boolean wantsTwin;

    /** The port that {@link #bind} has asked for, which may be zero. */
    private int wantedPort;

    private boolean isListening;
    private boolean isConnecting;

    /** Null unless it is connected. */
    private WasiConnection connection;

    /** The connection that a poll has accepted ahead. */
    private WasiSocket waiting;

    /** Why connecting has failed, or accepting ahead. */
    private int error = NetworkErrors.NONE;

    WasiSocket(TcpOptions options) {
        super(options);
    }

    private void create(InetAddress address) throws IOException {
        if (tcp == null) {
            int handle = WasiTcp.create(address);
            if (handle < 0) {
                throw NetworkErrors.ofBind(~handle);
            }
            tcp = new WasiTcp(handle);
            applyOptions();
        }
    }

    @Override
    void bind(InetAddress address, int port, boolean isDualStack) throws IOException {
        wantsTwin = isDualStack && address.isAnyLocalAddress();
        wantedPort = port;
        bindOneFamily(wantsTwin ? InetAddress.getByAddress(new byte[4]) : address);
    }

    private void bindOneFamily(InetAddress address) throws IOException {
        create(address);
        int failure = tcp.bind(address, wantedPort);
        if (failure != NetworkErrors.NONE) {
            // Another attempt may be for the other family.
            unbind();
            throw NetworkErrors.ofBind(failure);
        }
        local = tcp.address(false);
    }

    private void unbind() {
        tcp.close();
        tcp = null;
        local = null;
    }

    @Override
    void listen(int backlog) throws IOException {
        int failure = tcp.listen(backlog);
        if (failure != NetworkErrors.NONE) {
            throw NetworkErrors.ofBind(failure);
        }
        isListening = true;
        if (wantsTwin) {
            addTwin(backlog);
        }
    }

    private void addTwin(int backlog) throws IOException {
        InetAddress wildcard = InetAddress.getByAddress(new byte[16]);
        int handle = WasiTcp.create(wildcard);
        if (handle >= 0) {
            WasiTcp added = new WasiTcp(handle);
            int port = local.getPort();
            if (added.bind(wildcard, port) == NetworkErrors.NONE && added.listen(backlog) == NetworkErrors.NONE) {
                twin = added;
                local = new InetSocketAddress(wildcard, port);
            } else {
                added.close();
            }
        }
    }

    @Override
    TcpSocket accept() throws IOException {
        if (!hasCaller()) {
            return null;
        }
        WasiSocket accepted = waiting;
        int failure = error;
        waiting = null;
        error = NetworkErrors.NONE;
        if (accepted == null) {
            throw NetworkErrors.ofBind(failure);
        }
        accepted.local = accepted.tcp.address(false);
        accepted.remote = accepted.tcp.address(true);
        return accepted;
    }

    /** Whether accepting would give a connection or an error. */
    private boolean hasCaller() {
        return waiting != null || error != NetworkErrors.NONE || acceptAhead(tcp) || twin != null && acceptAhead(twin);
    }

    private boolean acceptAhead(WasiTcp listener) {
        int failure = listener.accept();
        if (failure == NetworkErrors.NONE) {
            waiting = new WasiSocket(options.forAccepted());
            waiting.connection = new WasiConnection(listener.input, listener.output);
            waiting.tcp = new WasiTcp(listener.accepted);
        } else if (failure == NetworkErrors.WOULD_BLOCK || failure == NetworkErrors.ABORTED) {
            return false;
        }
        error = failure;
        return true;
    }

    @Override
    void startConnect(InetAddress address, int port) throws IOException {
        if (wantsTwin && tcp != null && address instanceof Inet6Address) {
            unbind();
            bindOneFamily(InetAddress.getByAddress(new byte[16]));
        }
        create(address);
        int failure = tcp.startConnect(address, port);
        if (failure != NetworkErrors.NONE) {
            // Linux tries such a connection, and finds nobody there.
            throw NetworkErrors.ofConnect(port == 0 ? NetworkErrors.REFUSED : failure);
        }
        isConnecting = true;
        remote = new InetSocketAddress(address, port);
    }

    @Override
    boolean finishConnect() throws IOException {
        advanceConnect();
        if (error != NetworkErrors.NONE) {
            throw NetworkErrors.ofConnect(error);
        } else if (connection != null) {
            local = tcp.address(false);
        }
        return connection != null;
    }

    private void advanceConnect() {
        int outcome = isConnecting ? tcp.finishConnect() : NetworkErrors.WOULD_BLOCK;
        if (outcome != NetworkErrors.WOULD_BLOCK) {
            isConnecting = false;
            error = outcome;
            connection = outcome == NetworkErrors.NONE ? new WasiConnection(tcp.input, tcp.output) : null;
        }
    }

    @Override
    int available() {
        return connection.available();
    }

    @Override
    void applyOptions() {
        if (tcp != null) {
            tcp.configure(options);
        }
    }

    @Override
    int receive(byte[] bytes, int offset, int length) throws IOException {
        return connection.read(bytes, offset, length);
    }

    @Override
    int send(byte[] bytes, int offset, int length) throws IOException {
        return connection.write(bytes, offset, length);
    }

    @Override
    int pollHost(int events) {
        if (isListening) {
            return hasCaller() ? events & READABLE : 0;
        }
        advanceConnect();
        if (connection == null) {
            return error == NetworkErrors.NONE ? 0 : FAILED;
        }
        return ((events & READABLE) != 0 && connection.isReadable() ? READABLE : 0)
                | ((events & WRITABLE) != 0 && connection.isWritable() ? WRITABLE : 0);
    }

    @Override
    boolean hasBacklog() {
        return connection != null && !connection.isWritable();
    }

    @Override
    void addPollables(int events, List<Pollable> pollables) {
        if (isListening || isConnecting) {
            pollables.add(tcp.pollable);
        }
        if (twin != null) {
            pollables.add(twin.pollable);
        }
        if (connection != null && (events & READABLE) != 0) {
            pollables.add(connection.input.pollable());
        }
        if (connection != null && (events & WRITABLE) != 0) {
            pollables.add(connection.output.pollable());
        }
    }

    @Override
    void sendEnd() {
        tcp.sendEnd();
    }

    @Override
    void release() {
        for (int i = DRAINING.size() - 1; i >= 0; i--) {
            if (!DRAINING.get(i).hasBacklog()) {
                DRAINING.remove(i).drop();
            }
        }
        if (hasBacklog()) {
            sendEnd();
            DRAINING.add(this);
        } else {
            drop();
        }
    }

    private void drop() {
        if (waiting != null) {
            waiting.close();
        }
        if (connection != null) {
            connection.close();
        }
        if (twin != null) {
            twin.close();
        }
        if (tcp != null) {
            tcp.close();
        }
    }
}
