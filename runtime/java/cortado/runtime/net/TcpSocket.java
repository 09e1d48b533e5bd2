package cortado.runtime.net;

import cortado.runtime.Target;
import cortado.runtime.host.Pollable;
import java.io.FileDescriptor;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/**
 * A TCP socket, as far as it is the same on all hosts. The JDK's code above it keeps calls in a valid order, and
 * repeats those that find it not ready. The host gets a socket at the first bind or connect, which tells the family.
 */
abstract class TcpSocket extends Endpoint {
    final TcpOptions options;

    /** Null until it is bound or connected. */
    InetSocketAddress local;

    InetSocketAddress remote;

    /** Whether {@link Lingering} knows of it. */
    boolean isWatched;

    private boolean isInputShut;
    private boolean isOutputShut;
    private boolean isLingering;
    private boolean isReleased;

    TcpSocket(TcpOptions options) {
        this.options = options;
    }

    static FileDescriptor open(boolean isServer) {
        TcpOptions options = new TcpOptions(isServer);
        TcpSocket socket = Target.isJavaScript ? new NodeSocket(options) : new WasiSocket(options);
        return socket.attachTo(new FileDescriptor());
    }

    static TcpSocket of(FileDescriptor descriptor) {
        return (TcpSocket) Endpoint.of(descriptor);
    }

    /** With {@code isDualStack}, a wildcard address stands for those of both families. */
    abstract void bind(InetAddress address, int port, boolean isDualStack) throws IOException;

    abstract void listen(int backlog) throws IOException;

    /** Null if no connection is waiting. */
    abstract TcpSocket accept() throws IOException;

    abstract void startConnect(InetAddress address, int port) throws IOException;

    /** Says whether the connection has been made. */
    abstract boolean finishConnect() throws IOException;

    /** How many bytes can be read at once. */
    abstract int available();

    /** Passes on those of the {@link #options} that the host has. */
    abstract void applyOptions();

    // These do the work of `read`, `write` and `poll` while the direction is open.
    abstract int receive(byte[] bytes, int offset, int length) throws IOException;

    abstract int send(byte[] bytes, int offset, int length) throws IOException;

    abstract int pollHost(int events);

    /** Tells the peer that nothing more will be sent. */
    abstract void sendEnd();

    /** Frees all that the host holds for it. */
    abstract void release();

    @Override
    final int read(byte[] bytes, int offset, int length) throws IOException {
        return isClosed || isInputShut || remote == null ? END : receive(bytes, offset, length);
    }

    @Override
    final int write(byte[] bytes, int offset, int length) throws IOException {
        if (isClosed || isOutputShut || remote == null) {
            throw NetworkErrors.ofWrite(NetworkErrors.BROKEN_PIPE);
        }
        return send(bytes, offset, length);
    }

    @Override
    final int poll(int events) {
        return pollHost(events) | events & ((isInputShut ? READABLE : 0) | (isOutputShut ? WRITABLE : 0));
    }

    /** Whether the backlog holds bytes that the program takes for sent. */
    final boolean owesBytes() {
        return isWatched && hasBacklog();
    }

    final InetSocketAddress localOrWildcard() {
        return local != null ? local : new InetSocketAddress(0);
    }

    final void shutInput() {
        isInputShut = true;
        wake(READABLE);
    }

    final void shutOutput() {
        if (remote != null && !isOutputShut && !isClosed) {
            isOutputShut = true;
            wake(WRITABLE);
            settleAfterBacklog();
        }
    }

    @Override
    final void close() {
        if (!isClosed) {
            wake(READABLE | WRITABLE);
            isClosed = true;
            settleAfterBacklog();
        }
    }

    private void wake(int events) {
        List<Pollable> pollables = new ArrayList<>();
        addPollables(events, pollables);
        for (int i = 0; i < pollables.size(); i++) {
            pollables.get(i).mark();
        }
    }

    private void settleAfterBacklog() {
        if (!isLingering) {
            isLingering = Lingering.takes(this);
            if (!isLingering) {
                settle();
            }
        }
    }

    /** Carries out the shutdown or close that has been asked for. */
    final void settle() {
        isLingering = false;
        if (!isClosed) {
            sendEnd();
        } else if (!isReleased) {
            isReleased = true;
            release();
            Lingering.forget(this);
        }
    }
}
