package cortado.runtime.http;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;

/** The outgoing body of a transfer, as a stream. It gathers short writes, and ends once it has its declared length. */
abstract class BodyOutput extends OutputStream {
    private static final int BUFFER_SIZE = 8192;

    private Transfer transfer;
    private Deadline deadline;

    /** How many bytes are still to be written, or {@link Transfer#UNKNOWN_LENGTH}. */
    private long remaining;

    private byte[] buffer;
    private int buffered;
    private boolean isFinished;

    /** Throws if the stream cannot take so many more bytes. */
    abstract void checkWritable(int length) throws IOException;

    /** What the JDK would throw. */
    abstract IOException translate(TransferException failure);

    /** Is called once the host has the whole body. */
    void finished() {}

    final void open(Transfer transfer, long length, Deadline deadline) {
        this.transfer = transfer;
        this.deadline = deadline;
        isFinished = length == Transfer.NO_BODY;
        remaining = isFinished ? 0 : length;
    }

    final boolean isOpened() {
        return transfer != null;
    }

    final boolean isFinished() {
        return isFinished;
    }

    final boolean isShort() {
        return remaining > 0;
    }

    final boolean hasRoomFor(int length) {
        return remaining == Transfer.UNKNOWN_LENGTH || length <= remaining;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, bytes.length);
        checkWritable(length);
        if (length == 0) {
            return;
        }
        remaining -= remaining > 0 ? length : 0;
        if (length > BUFFER_SIZE - buffered || remaining == 0) {
            drain();
        }
        if (length >= BUFFER_SIZE || remaining == 0) {
            send(bytes, offset, length);
        } else {
            buffer = buffer == null ? new byte[BUFFER_SIZE] : buffer;
            System.arraycopy(bytes, offset, buffer, buffered, length);
            buffered += length;
        }
        if (remaining == 0) {
            finish();
        }
    }

    /** Hands the buffer to the host. */
    final void drain() throws IOException {
        int count = buffered;
        buffered = 0;
        send(buffer, 0, count);
    }

    final void finish() throws IOException {
        if (isFinished) {
            return;
        }
        drain();
        try {
            transfer.finish(deadline);
        } catch (TransferException failure) {
            throw translate(failure);
        }
        isFinished = true;
        finished();
    }

    private void send(byte[] bytes, int offset, int length) throws IOException {
        try {
            transfer.write(bytes, offset, length, deadline);
        } catch (TransferException failure) {
            throw translate(failure);
        }
    }
}
