package cortado.runtime.http;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;

/** The incoming body of a transfer, as a stream. Only short reads go through its buffer. */
abstract class BodyInput extends InputStream {
    private static final int BUFFER_SIZE = 2048;

    final Transfer transfer;
    private byte[] buffer;
    private int position;
    private int limit;
    private boolean isAtEnd;
    private boolean isClosed;
    private boolean isUsed;

    BodyInput(Transfer transfer) {
        this.transfer = transfer;
    }

    /** What limits the next read. */
    abstract Deadline deadline();

    /** Throws what the JDK would, or returns if that would take the failure for the end of the body. */
    abstract void report(TransferException failure) throws IOException;

    abstract IOException closedException();

    /** Is told how many bytes the host has given, and -1 at the end. */
    void received(int count) {}

    /** Says that the host has no more, without asking it. */
    final void end() {
        isAtEnd = true;
    }

    /** Buffers what has arrived, up to so many bytes, unless the program has begun to read. */
    final void readAhead(int most) throws IOException {
        buffer = buffer == null ? new byte[BUFFER_SIZE] : buffer;
        for (int count = 1; count > 0 && !isUsed && !isAtEnd && limit < most; limit += Math.max(count, 0)) {
            buffer = limit < buffer.length ? buffer : Arrays.copyOf(buffer, 2 * limit);
            count = receive(buffer, limit, buffer.length - limit, false);
        }
    }

    @Override
    public int read() throws IOException {
        return fill(true) > 0 ? buffer[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        isUsed = true;
        if (length == 0 && !isClosed) {
            return 0;
        } else if (position == limit && length >= BUFFER_SIZE && !isClosed) {
            return receive(bytes, offset, length, true);
        }
        int count = Math.min(fill(true), length);
        if (count == 0) {
            return -1;
        }
        System.arraycopy(buffer, position, bytes, offset, count);
        position += count;
        return count;
    }

    @Override
    public int available() throws IOException {
        return isClosed ? 0 : fill(false);
    }

    @Override
    public void close() {
        isClosed = true;
    }

    /** Gives how many bytes the buffer holds. */
    private int fill(boolean waits) throws IOException {
        if (isClosed) {
            throw closedException();
        }
        isUsed = true;
        if (position == limit && !isAtEnd) {
            buffer = buffer == null ? new byte[BUFFER_SIZE] : buffer;
            int count = receive(buffer, 0, BUFFER_SIZE, waits);
            position = 0;
            limit = Math.max(count, 0);
        }
        return limit - position;
    }

    private int receive(byte[] bytes, int offset, int length, boolean waits) throws IOException {
        if (isAtEnd) {
            return -1;
        }
        int count = -1;
        try {
            count = waits ? transfer.read(bytes, offset, length, deadline()) : transfer.tryRead(bytes, offset, length);
        } catch (TransferException failure) {
            if (!waits) {
                // The next read meets the same failure.
                return 0;
            }
            report(failure);
        }
        isAtEnd = count < 0;
        received(count);
        return count;
    }
}
