package cortado.runtime.host;

/** A time of a file: seconds since the epoch, which may be negative, plus nanoseconds, which may not. */
public final class Timestamp {
    public static final long NANOS_PER_SECOND = 1_000_000_000;

    public final long seconds;
    public final long nanos;

    /** {@code nanos} may be negative or exceed a second. */
    public Timestamp(long seconds, long nanos) {
        this.seconds = seconds + Math.floorDiv(nanos, NANOS_PER_SECOND);
        this.nanos = Math.floorMod(nanos, NANOS_PER_SECOND);
    }

    public static Timestamp ofMillis(long millis) {
        return new Timestamp(millis / 1000, millis % 1000 * 1_000_000);
    }

    public long toMillis() {
        return seconds * 1000 + nanos / 1_000_000;
    }

    /** Whether a {@code long} can hold this time in nanoseconds, which it can from 1678 to 2262. */
    public boolean fitsInNanos() {
        return Math.abs(seconds) < Long.MAX_VALUE / NANOS_PER_SECOND;
    }

    public long toNanos() {
        return seconds * NANOS_PER_SECOND + nanos;
    }
}
