package cortado.runtime.host;

import java.io.IOException;

/** An {@code input-stream} of {@code wasi:io}. */
public class HostInput extends HostStream {
    /** The most bytes of one read, which keeps the arena small. */
    private static final int MAX_READ = 256 << 10;

    private static HostInput standard;

    public HostInput(int handle) {
        super(handle);
    }

    public static HostInput standard() {
        if (standard == null) {
            standard = new HostInput(WasiCli.standardInput());
        }
        return standard;
    }

    /** Gives the number of bytes read, which is 0 if none have arrived, or {@link #CLOSED} at the end. */
    public final int read(byte[] bytes, int offset, int length) throws IOException {
        if (isClosed) {
            return CLOSED;
        }
        int result = Canonical.enter();
        try {
            WasiStreams.read(handle, Math.min(length, MAX_READ), result);
            return take(result, bytes, offset);
        } finally {
            Canonical.leave();
        }
    }

    /** The same, but it stops all threads until bytes have arrived. */
    final int readBlocking(byte[] bytes, int offset, int length) throws IOException {
        int result = Canonical.enter();
        try {
            WasiStreams.readBlocking(handle, Math.min(length, MAX_READ), result);
            return take(result, bytes, offset);
        } finally {
            Canonical.leave();
        }
    }

    private int take(int result, byte[] bytes, int offset) throws IOException {
        if (Memory.getByte(result) != 0) {
            return closedOrThrow(result + 4);
        }
        int count = Memory.getInt(result + 8);
        Canonical.read(Memory.getInt(result + 4), bytes, offset, count);
        return count;
    }

    @Override
    final int subscribe() {
        return WasiStreams.subscribeToInput(handle);
    }

    @Override
    final void drop() {
        WasiStreams.dropInput(handle);
    }
}
