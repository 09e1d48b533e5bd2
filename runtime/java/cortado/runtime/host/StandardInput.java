package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import java.io.FileDescriptor;
import java.io.IOException;

/** Reads descriptor 0. Where the host does not say how many bytes are waiting, this reads ahead to count them. */
public final class StandardInput {
    /** Wasmtime starts reading on another thread when it is first polled, so it needs a moment to answer. */
    private static final long FIRST_POLL_NANOS = 10_000_000;

    private static final int READ_AHEAD = 8192;

    /** Whether the module holds {@code FileDescriptor.in}. If not, its file streams link none of this class. */
    @Cache
    private static boolean isLinked;

    /** Null until something is read ahead. The bytes from {@link #position} to {@link #limit} are still unread. */
    private static byte[] ahead;

    private static int position;
    private static int limit;

    /** Whether reading ahead has met the end of the input. A terminal reports that only once. */
    private static boolean isEndPending;

    /** Whether the host had nothing more to give at the last read or poll. */
    private static boolean isDrained;

    private StandardInput() {}

    @ForEachConstant("isLinked")
    static void findDescriptor(FileDescriptor descriptor) {
        if (descriptor == FileDescriptor.in) {
            isLinked = true;
        }
    }

    @Inline
    public static boolean hasDescriptor(int descriptor) {
        return isLinked && descriptor == 0;
    }

    /** Gives the number of bytes read, or -1 at the end of the input. */
    public static int read(byte[] bytes, int offset, int length) throws IOException {
        awaitReady();
        if (position < limit) {
            int count = Math.min(length, limit - position);
            System.arraycopy(ahead, position, bytes, offset, count);
            position += count;
            return count;
        }
        int count = isEndPending ? 0 : readFromHost(bytes, offset, length);
        isEndPending = false;
        return count == 0 ? -1 : count;
    }

    public static int available() throws IOException {
        if (position == limit && !isEndPending) {
            long waiting = Poll.input(isDrained || Target.isJavaScript ? 0 : FIRST_POLL_NANOS);
            isDrained = waiting < 0;
            if (waiting > 1) {
                return (int) Math.min(waiting, Integer.MAX_VALUE);
            } else if (waiting >= 0) {
                ahead = ahead == null ? new byte[READ_AHEAD] : ahead;
                limit = readFromHost(ahead, 0, READ_AHEAD);
                position = 0;
                isEndPending = limit == 0;
            }
        }
        return limit - position;
    }

    /** Whether a read is known to block. */
    public static boolean wouldBlock() {
        return position == limit && !isEndPending && Poll.input(0) == Poll.NOT_READY;
    }

    /** In a program with threads, a patch makes this run the other threads until there is input. */
    private static void awaitReady() {}

    private static int readFromHost(byte[] bytes, int offset, int length) throws IOException {
        int count = Host.read(0, bytes, offset, length);
        if (count < 0) {
            throw new IOException("Read error");
        }
        isDrained = count < Math.min(length, READ_AHEAD);
        return count;
    }
}
