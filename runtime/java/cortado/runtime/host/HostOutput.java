package cortado.runtime.host;

import java.io.IOException;

/** An {@code output-stream} of {@code wasi:io}. No method waits. */
public class HostOutput extends HostStream {
    /** The most bytes of one write, which keeps the arena small. */
    private static final int MAX_WRITE = 256 << 10;

    public HostOutput(int handle) {
        super(handle);
    }

    /** How many bytes the stream would take, which is 0 until a flush has ended; or {@link #CLOSED}. */
    public final int capacity() throws IOException {
        if (isClosed) {
            return CLOSED;
        }
        int result = Canonical.enter();
        try {
            WasiStreams.checkWrite(handle, result);
            if (Memory.getByte(result) != 0) {
                return closedOrThrow(result + 8);
            }
            long capacity = Memory.getLong(result + 8);
            return capacity < 0 || capacity > MAX_WRITE ? MAX_WRITE : (int) capacity;
        } finally {
            Canonical.leave();
        }
    }

    /** Gives the number of bytes that the stream has taken, which is 0 if it is full; or {@link #CLOSED}. */
    public final int write(byte[] bytes, int offset, int length) throws IOException {
        int result = Canonical.enter();
        try {
            int count = Math.min(capacity(), length);
            if (count <= 0) {
                return count;
            }
            WasiStreams.write(handle, Canonical.lower(bytes, offset, count), count, result);
            return Memory.getByte(result) == 0 ? count : closedOrThrow(result + 4);
        } finally {
            Canonical.leave();
        }
    }

    /** Starts a flush, and says whether the stream is still open. */
    public final boolean flush() throws IOException {
        if (isClosed) {
            return false;
        }
        int result = Canonical.enter();
        try {
            WasiStreams.flush(handle, result);
            return Memory.getByte(result) == 0 || closedOrThrow(result + 4) != CLOSED;
        } finally {
            Canonical.leave();
        }
    }

    @Override
    final int subscribe() {
        return WasiStreams.subscribeToOutput(handle);
    }

    @Override
    final void drop() {
        WasiStreams.dropOutput(handle);
    }
}
