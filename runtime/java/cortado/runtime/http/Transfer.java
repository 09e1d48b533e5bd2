package cortado.runtime.http;

import cortado.runtime.host.Pollable;

/** One request and its response, as the host carries them. The program reads one of the bodies and writes the other. */
interface Transfer {
    /** The length of a body that is sent in chunks. */
    long UNKNOWN_LENGTH = -1;

    /** The length of a body that a message does not have. */
    long NO_BODY = -2;

    /** Gives 0 if nothing has arrived, and -1 at the end of the body. The length is positive. */
    int tryRead(byte[] bytes, int offset, int length) throws TransferException;

    /** Gives how many bytes the host has taken, which may be none. The length is positive. */
    int tryWrite(byte[] bytes, int offset, int length) throws TransferException;

    /** Ends the outgoing body, unless the host must first take more of it. */
    boolean tryFinish() throws TransferException;

    /** What to wait for when {@link #tryRead} has given nothing. */
    Pollable readable();

    /** What to wait for when {@link #tryWrite} or {@link #tryFinish} has done nothing. */
    Pollable writable();

    /**
     * Releases all that the host holds, and cuts off an outgoing body that is not finished. Threads that wait wake up,
     * and further operations fail. Closing again does nothing.
     */
    void close();

    boolean isClosed();

    default int read(byte[] bytes, int offset, int length, Deadline deadline) throws TransferException {
        int count;
        while ((count = tryRead(bytes, offset, length)) == 0) {
            deadline.await(readable());
        }
        return count;
    }

    default void write(byte[] bytes, int offset, int length, Deadline deadline) throws TransferException {
        for (int done = 0; done < length; ) {
            int count = tryWrite(bytes, offset + done, length - done);
            if (count == 0) {
                deadline.await(writable());
            }
            done += count;
        }
    }

    default void finish(Deadline deadline) throws TransferException {
        while (!tryFinish()) {
            deadline.await(writable());
        }
    }
}
