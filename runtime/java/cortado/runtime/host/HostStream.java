package cortado.runtime.host;

import java.io.IOException;

/** What the two kinds of stream in {@code wasi:io} share. A stream owns its handle. */
abstract class HostStream {
    /** In place of a count of bytes: the stream is closed, at either end. */
    public static final int CLOSED = -1;

    final int handle;
    boolean isClosed;

    /** Null until it is asked for. */
    private Pollable pollable;

    HostStream(int handle) {
        this.handle = handle;
    }

    /** It is ready when a call on the stream would make progress, or fail. */
    public final Pollable pollable() {
        if (pollable == null && isClosed) {
            pollable = Pollable.local();
            pollable.close();
        } else if (pollable == null) {
            pollable = Pollable.of(subscribe());
        }
        return pollable;
    }

    public final void close() {
        if (!isClosed) {
            isClosed = true;
            if (pollable != null) {
                pollable.close();
            }
            drop();
        }
    }

    abstract int subscribe();

    abstract void drop();

    /** The exception for an {@code error} of {@code wasi:io}, whose handle this only borrows. */
    protected IOException failure(int error) {
        int result = Canonical.enter();
        try {
            WasiStreams.describeError(error, result);
            return new StreamException(Canonical.stringAt(result));
        } finally {
            Canonical.leave();
        }
    }

    /** Reads a {@code stream-error}, and throws unless it only says that the stream is closed. */
    final int closedOrThrow(int address) throws IOException {
        int error = WasiStreams.errorAt(address);
        if (error == WasiStreams.CLOSED) {
            return CLOSED;
        }
        try {
            throw failure(error);
        } finally {
            WasiStreams.dropError(error);
        }
    }
}
