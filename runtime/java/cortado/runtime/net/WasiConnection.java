package cortado.runtime.net;

import cortado.runtime.host.HostInput;
import cortado.runtime.host.HostOutput;
import java.io.IOException;

/** The two streams of a component's connected socket. WASI tells whether one has data only by reading ahead. */
final class WasiConnection {
    private static final int MAX_WRITE = 65_536;
    private static final int READ_AHEAD = 16_384;

    /** Reading ahead fills this, and keeps a copy of the part that it needs. */
    private static byte[] staging;

    final HostInput input;
    final HostOutput output;

    /** Null, or bytes that are unread from {@link #position} on. */
    private byte[] ahead;

    private int position;
    private boolean isAtEnd;

    /** Why reading has failed. */
    private int error = NetworkErrors.NONE;

    WasiConnection(int input, int output) {
        this.input = new HostInput(input);
        this.output = new HostOutput(output);
    }

    int read(byte[] bytes, int offset, int length) throws IOException {
        int count = ahead == null ? readFromHost(bytes, offset, length) : readFromAhead(bytes, offset, length);
        if (count > 0) {
            return count;
        } else if (error != NetworkErrors.NONE) {
            throw NetworkErrors.ofRead(error);
        }
        return isAtEnd ? Endpoint.END : Endpoint.UNAVAILABLE;
    }

    private int readFromAhead(byte[] bytes, int offset, int length) {
        int count = Math.min(length, ahead.length - position);
        System.arraycopy(ahead, position, bytes, offset, count);
        position += count;
        if (position == ahead.length) {
            ahead = null;
            position = 0;
        }
        return count;
    }

    private int readFromHost(byte[] bytes, int offset, int length) {
        try {
            int count = isAtEnd ? 0 : input.read(bytes, offset, length);
            isAtEnd |= count < 0;
            return count;
        } catch (IOException failure) {
            error = errorOf(failure);
            isAtEnd = true;
            return 0;
        }
    }

    int available() {
        int unread = ahead == null ? 0 : ahead.length - position;
        if (unread < READ_AHEAD && !isAtEnd) {
            staging = staging == null ? new byte[READ_AHEAD] : staging;
            int count = readFromHost(staging, 0, READ_AHEAD);
            if (count > 0) {
                byte[] joined = new byte[unread + count];
                System.arraycopy(unread == 0 ? joined : ahead, position, joined, 0, unread);
                System.arraycopy(staging, 0, joined, unread, count);
                ahead = joined;
                position = 0;
                unread += count;
                // The host no longer knows of these bytes, and another thread may be waiting for them.
                input.pollable().mark();
            }
        }
        return unread;
    }

    boolean isReadable() {
        return ahead != null || available() > 0 || isAtEnd;
    }

    boolean isWritable() {
        return output.pollable().isReady();
    }

    int write(byte[] bytes, int offset, int length) throws IOException {
        int count;
        try {
            count = output.write(bytes, offset, Math.min(length, MAX_WRITE));
            // Some hosts notice that an earlier write is done only when they are polled.
            if (count == 0 && isWritable()) {
                count = output.write(bytes, offset, Math.min(length, MAX_WRITE));
            }
        } catch (IOException failure) {
            throw NetworkErrors.ofWrite(errorOf(failure));
        }
        if (count < 0) {
            throw NetworkErrors.ofWrite(NetworkErrors.BROKEN_PIPE);
        }
        return count == 0 ? Endpoint.UNAVAILABLE : count;
    }

    /** WASI 0.2 describes the failure of a stream only in words. Whatever they are, the connection is gone. */
    private static int errorOf(IOException failure) {
        return failure.getMessage().contains("timed out") ? NetworkErrors.TIMEOUT : NetworkErrors.RESET;
    }

    void close() {
        input.close();
        output.close();
    }
}
