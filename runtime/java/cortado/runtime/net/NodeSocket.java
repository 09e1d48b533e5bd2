package cortado.runtime.net;

import cortado.runtime.host.Memory;
import cortado.runtime.host.Pollable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** A socket on {@code node:net}, which can bind an address only by listening on it. */
final class NodeSocket extends TcpSocket {
    /** Null until the loader knows the socket. So a program that cannot bind or connect one needs no threads. */
    private Pollable readable;

    private Pollable writable;
    private int id;

    NodeSocket(TcpOptions options) {
        super(options);
    }

    private void register() {
        if (readable == null) {
            readable = Pollable.create();
            writable = Pollable.create();
            id = readable.handle;
        }
    }

    @Override
    void bind(InetAddress address, int port, boolean isDualStack) throws IOException {
        register();
        String text = isDualStack && address.isAnyLocalAddress() ? "" : address.getHostAddress();
        NodeNetwork.listen(id, Memory.base(), NodeNetwork.putText(text), port);
        int status = NodeNetwork.awaitStatus(readable);
        if (status < 0) {
            throw NetworkErrors.ofBind(~status);
        }
        local = address(false);
    }

    @Override
    void listen(int backlog) {}

    @Override
    TcpSocket accept() throws IOException {
        if (pollHost(READABLE) != READABLE) {
            return null;
        }
        NodeSocket accepted = new NodeSocket(options.forAccepted());
        accepted.register();
        int status = NodeNetwork.accept(id, accepted.id, accepted.writable.handle);
        if (status < 0) {
            accepted.close();
            throw NetworkErrors.ofBind(~status);
        }
        accepted.noteConnection();
        return accepted;
    }

    @Override
    void startConnect(InetAddress address, int port) {
        register();
        NodeNetwork.connect(id, writable.handle, Memory.base(), NodeNetwork.putText(address.getHostAddress()), port);
    }

    @Override
    boolean finishConnect() throws IOException {
        int status = NodeNetwork.status(id);
        if (status == 0) {
            noteConnection();
        } else if (status != NodeNetwork.PENDING) {
            throw NetworkErrors.ofConnect(~status);
        }
        return status == 0;
    }

    private void noteConnection() throws IOException {
        local = address(false);
        remote = address(true);
        applyOptions();
    }

    private InetSocketAddress address(boolean isRemote) throws IOException {
        int length = NodeNetwork.address(id, isRemote, Memory.base());
        int port = Memory.getInt(Memory.base());
        return new InetSocketAddress(NodeNetwork.addressAt(Memory.base() + Integer.BYTES, length, null), port);
    }

    @Override
    int available() {
        return remote == null ? 0 : NodeNetwork.available(id);
    }

    @Override
    void applyOptions() {
        if (remote != null) {
            NodeNetwork.configure(id, options.hasNoDelay, options.keepsAlive);
        }
    }

    @Override
    int receive(byte[] bytes, int offset, int length) throws IOException {
        int count = NodeNetwork.read(id, Memory.base(), Math.min(length, Memory.SCRATCH));
        if (count >= 0) {
            Memory.read(Memory.base(), bytes, offset, count);
            return count;
        } else if (count == NodeNetwork.PENDING) {
            return UNAVAILABLE;
        } else if (~count == NetworkErrors.END_OF_STREAM) {
            return END;
        }
        throw NetworkErrors.ofRead(~count);
    }

    @Override
    int send(byte[] bytes, int offset, int length) throws IOException {
        int count = Math.min(length, Memory.SCRATCH);
        Memory.write(Memory.base(), bytes, offset, count);
        int status = NodeNetwork.write(id, Memory.base(), count);
        if (status < 0 && status != NodeNetwork.PENDING) {
            throw NetworkErrors.ofWrite(~status);
        }
        return status < 0 ? UNAVAILABLE : count;
    }

    @Override
    int pollHost(int events) {
        return readable == null ? 0 : NodeNetwork.events(id) & (events | FAILED);
    }

    @Override
    boolean hasBacklog() {
        return remote != null && pollHost(WRITABLE) == 0;
    }

    @Override
    void addPollables(int events, List<Pollable> pollables) {
        if (readable != null && (events & READABLE) != 0) {
            pollables.add(readable);
        }
        if (writable != null && (events & WRITABLE) != 0) {
            pollables.add(writable);
        }
    }

    @Override
    void sendEnd() {
        NodeNetwork.end(id);
    }

    @Override
    void release() {
        if (readable != null) {
            // The peer must not take a part of the data for all of it.
            NodeNetwork.close(id, options.resetsOnClose() || owesBytes());
            readable.close();
            writable.close();
        }
    }
}
