package cortado.runtime.lang;

/** How long a thread is to wait, in nanoseconds. */
public final class Timeouts {
    public static final long FOR_EVER = -1;

    private static final long NANOS_PER_MILLI = 1_000_000;

    private Timeouts() {}

    static long ofSleep(long millis) {
        if (millis < 0) {
            throw new IllegalArgumentException("timeout value is negative");
        }
        return toNanos(millis);
    }

    public static long ofWait(long millis) {
        return millis == 0 ? FOR_EVER : ofSleep(millis);
    }

    /** An absolute time is in milliseconds since the epoch, and a relative one in nanoseconds. */
    public static long ofPark(boolean isAbsolute, long time) {
        if (!isAbsolute) {
            return time == 0 ? FOR_EVER : Math.max(0, time);
        }
        long now = System.currentTimeMillis();
        return time <= now ? 0 : toNanos(time - now);
    }

    private static long toNanos(long millis) {
        return Math.min(millis, Long.MAX_VALUE / NANOS_PER_MILLI) * NANOS_PER_MILLI;
    }
}
