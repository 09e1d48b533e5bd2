package cortado.runtime.http;

import cortado.runtime.host.Pollable;
import cortado.runtime.lang.Timeouts;

/** What ends the waits of one operation: a time, an interrupt, both or neither. */
final class Deadline {
    static final Deadline NONE = new Deadline(Timeouts.FOR_EVER, false);
    static final Deadline INTERRUPT = new Deadline(Timeouts.FOR_EVER, true);

    private final long start;
    private final long nanos;
    private final boolean isInterruptible;

    Deadline(long nanos, boolean isInterruptible) {
        this.start = nanos == Timeouts.FOR_EVER ? 0 : System.nanoTime();
        this.nanos = nanos;
        this.isInterruptible = isInterruptible;
    }

    /** Waits until the pollable may be ready. An interrupt stays pending. */
    void await(Pollable pollable) throws TransferException {
        if (isInterruptible && Thread.currentThread().isInterrupted()) {
            throw new TransferException(Failure.INTERRUPTED, "interrupted");
        }
        long left = nanos == Timeouts.FOR_EVER ? nanos : Math.max(0, nanos - (System.nanoTime() - start));
        if (left == 0) {
            throw new TransferException(Failure.TIMEOUT, "timed out");
        }
        pollable.await(left, isInterruptible);
    }
}
