package cortado.runtime.net;

import cortado.runtime.Target;
import cortado.runtime.host.Pollable;
import cortado.runtime.lang.ExitActions;
import java.util.ArrayList;
import java.util.List;

/**
 * Puts off the shutdown or close of a socket, and the end of the program, until the system has taken what was written.
 * A host accepts one more write than the system has room for, and would drop it. Blocking writes wait for that
 * themselves.
 */
final class Lingering extends Thread {
    /** How long the peers have to read on once the program has ended. */
    private static final long GRACE_NANOS = 30_000_000_000L;

    /** How long the peer of a closed socket has to read on. */
    private static final long PATIENCE_NANOS = 120_000_000_000L;

    /** The sockets on which a write has returned with a backlog. Without channels, this is null to the analysis. */
    private static List<TcpSocket> watched;

    private final TcpSocket socket;

    private Lingering(TcpSocket socket) {
        super(null, null, "Socket Closer", 0, false);
        this.socket = socket;
        // A library has no end at which to wait.
        setDaemon(!Target.hasExports);
    }

    /** Called after each write that does not block. */
    static void watch(Endpoint endpoint) {
        if (endpoint instanceof TcpSocket socket && !socket.isWatched && !socket.isClosed && socket.hasBacklog()) {
            if (watched == null) {
                watched = new ArrayList<>();
                ExitActions.add(Lingering::awaitAll);
            }
            socket.isWatched = true;
            watched.add(socket);
        }
    }

    static void forget(TcpSocket socket) {
        if (socket.isWatched) {
            socket.isWatched = false;
            watched.remove(socket);
        }
    }

    /** Says whether the socket has a backlog. If so, it is settled later. */
    static boolean takes(TcpSocket socket) {
        if (!socket.owesBytes() || socket.options.resetsOnClose()) {
            return false;
        }
        new Lingering(socket).start();
        return true;
    }

    @Override
    public void run() {
        boolean wasClosed;
        do {
            wasClosed = socket.isClosed;
            awaitBacklog(socket, System.nanoTime() + PATIENCE_NANOS);
        } while (!wasClosed && socket.owesBytes());
        socket.settle();
    }

    private static void awaitAll() {
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (TcpSocket socket : watched.toArray(new TcpSocket[0])) {
            awaitBacklog(socket, deadline);
            if (socket.owesBytes()) {
                System.err.println("warning: the last bytes for " + socket.remote + " are lost, as it does not read");
            }
        }
    }

    private static void awaitBacklog(TcpSocket socket, long deadline) {
        for (long left; socket.owesBytes() && (left = deadline - System.nanoTime()) > 0; ) {
            List<Pollable> pollables = new ArrayList<>();
            socket.addPollables(Endpoint.WRITABLE, pollables);
            Endpoint.awaitAny(pollables, left, false);
        }
    }
}
