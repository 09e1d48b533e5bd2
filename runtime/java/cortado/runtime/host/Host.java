package cortado.runtime.host;

/** What the host gives a program, in Java's terms. */
public final class Host {
    private static final int REAL_TIME = 0;
    private static final int MONOTONIC = 1;

    // For a read or write, scratch memory holds the data's address and length, the count of bytes done, and the data.
    static final int DONE = 8;
    static final int DATA = 16;
    static final int CHUNK = Memory.SCRATCH - DATA;

    // WASI's `subscription` to a clock, and its `event`.
    private static final int SUBSCRIPTION_CLOCK = 16;
    private static final int SUBSCRIPTION_TIMEOUT = 24;
    private static final int SUBSCRIPTION_SIZE = 48;
    private static final int EVENT_SIZE = 32;

    private Host() {}

    /** Says whether all the bytes were written. */
    public static boolean write(int descriptor, byte[] bytes, int offset, int length) {
        int base = Memory.base();
        while (length > 0) {
            int count = Math.min(length, CHUNK);
            Memory.write(base + DATA, bytes, offset, count);
            if (Wasi.write(descriptor, vector(count), 1, base + DONE) != 0) {
                return false;
            }
            offset += Memory.getInt(base + DONE);
            length -= Memory.getInt(base + DONE);
        }
        return true;
    }

    /** Gives the number of bytes read, which is 0 at the end of the input, or -1 on failure. */
    public static int read(int descriptor, byte[] bytes, int offset, int length) {
        int base = Memory.base();
        if (Wasi.read(descriptor, vector(Math.min(length, CHUNK)), 1, base + DONE) != 0) {
            return -1;
        }
        int count = Memory.getInt(base + DONE);
        Memory.read(base + DATA, bytes, offset, count);
        return count;
    }

    /** Writes the one {@code iovec} of a read or write, and gives its address. */
    static int vector(int length) {
        int base = Memory.base();
        Memory.putInt(base, base + DATA);
        Memory.putInt(base + 4, length);
        return base;
    }

    /** With the program's name first. */
    public static String[] arguments() {
        Wasi.argumentSizes(Memory.base(), Memory.base() + 4);
        int count = reserveStrings();
        Wasi.arguments(Memory.base(), Memory.base() + 4 * count);
        return strings(count);
    }

    /** Each as {@code NAME=value}. */
    public static String[] environment() {
        Wasi.environmentSizes(Memory.base(), Memory.base() + 4);
        int count = reserveStrings();
        Wasi.environment(Memory.base(), Memory.base() + 4 * count);
        return strings(count);
    }

    private static int reserveStrings() {
        int count = Memory.getInt(Memory.base());
        Memory.ensureScratch(4 * count + Memory.getInt(Memory.base() + 4));
        return count;
    }

    /** Both hosts pass well-formed UTF-8, so this spares every program with arguments the JDK's decoder. */
    private static String[] strings(int count) {
        String[] strings = new String[count];
        for (int i = 0; i < count; i++) {
            StringBuilder text = new StringBuilder();
            int address = Memory.getInt(Memory.base() + 4 * i);
            for (int first; (first = Memory.getByte(address++)) != 0; ) {
                int length = Integer.numberOfLeadingZeros(~(first << 24));
                int codePoint = first & 0x7f >> length;
                for (; length > 1; length--) {
                    codePoint = codePoint << 6 | Memory.getByte(address++) & 0x3f;
                }
                if (codePoint > Character.MAX_VALUE) {
                    text.append(Character.highSurrogate(codePoint));
                    codePoint = Character.lowSurrogate(codePoint);
                }
                text.append((char) codePoint);
            }
            strings[i] = text.toString();
        }
        return strings;
    }

    public static long epochNanos() {
        return time(REAL_TIME);
    }

    public static long monotonicNanos() {
        return time(MONOTONIC);
    }

    private static long time(int clock) {
        Wasi.time(clock, 1, Memory.base());
        return Memory.getLong(Memory.base());
    }

    public static void sleep(long nanos) {
        int subscription = Memory.base();
        for (int offset = 0; offset < SUBSCRIPTION_SIZE; offset += 8) {
            Memory.putLong(subscription + offset, 0);
        }
        Memory.putInt(subscription + SUBSCRIPTION_CLOCK, MONOTONIC);
        Memory.putLong(subscription + SUBSCRIPTION_TIMEOUT, nanos);
        int event = subscription + SUBSCRIPTION_SIZE;
        Wasi.poll(subscription, event, 1, event + EVENT_SIZE);
    }

    public static void randomize(byte[] bytes) {
        for (int offset = 0; offset < bytes.length; offset += CHUNK) {
            int count = Math.min(bytes.length - offset, CHUNK);
            Wasi.random(Memory.base(), count);
            Memory.read(Memory.base(), bytes, offset, count);
        }
    }

    public static void exit(int status) {
        Wasi.exit(status & 0xff);
        throw new InternalError();
    }
}
