package cortado.runtime.net;

import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Patch;
import java.io.FileDescriptor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** What a descriptor of the JDK's network code stands for: a socket, or one end of a pipe. */
abstract class Endpoint {
    // The results that the JDK expects of a transfer that moves nothing.
    static final int END = -1;
    static final int UNAVAILABLE = -2;

    // The events of a poll.
    static final short READABLE = 1;
    static final short WRITABLE = 4;
    static final short FAILED = 8;

    /** The mode of its channel. */
    boolean isBlocking = true;

    boolean isClosed;

    static Endpoint of(FileDescriptor descriptor) {
        return ((DescriptorPatch) (Object) descriptor).endpoint;
    }

    final FileDescriptor attachTo(FileDescriptor descriptor) {
        ((DescriptorPatch) (Object) descriptor).endpoint = this;
        return descriptor;
    }

    /** Gives a positive count, {@link #END} or {@link #UNAVAILABLE}, and never waits. */
    abstract int read(byte[] bytes, int offset, int length) throws IOException;

    /** Gives a positive count or {@link #UNAVAILABLE}, and never waits. */
    abstract int write(byte[] bytes, int offset, int length) throws IOException;

    /** Which of these events hold now, or else {@link #FAILED}. It must not be closed. */
    abstract int poll(int events);

    /** Adds what becomes ready when one of these events may have come to hold. It must not be closed. */
    abstract void addPollables(int events, List<Pollable> pollables);

    /** Also ends the waits for it. It may be called again. */
    abstract void close();

    /** Whether the host still holds written bytes that the system has not taken. */
    boolean hasBacklog() {
        return false;
    }

    /** Waits for an event, for a positive time to pass, or for no reason. */
    final void await(int events, long nanos, boolean isInterruptible) {
        if (!isClosed) {
            List<Pollable> pollables = new ArrayList<>();
            addPollables(events, pollables);
            awaitAny(pollables, nanos > 0 ? nanos : Timeouts.FOR_EVER, isInterruptible);
        }
    }

    static void awaitAny(List<Pollable> pollables, long nanos, boolean isInterruptible) {
        Pollable[] array = new Pollable[pollables.size()];
        for (int i = 0; i < array.length; i++) {
            array[i] = pollables.get(i);
        }
        Pollable.awaitAny(array, array.length, nanos, isInterruptible);
    }

    @Patch("java/io/FileDescriptor")
    static final class DescriptorPatch {
        Endpoint endpoint;
    }
}
