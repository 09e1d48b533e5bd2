package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Import;

/** What the host gives a program, in Java's terms. */
public final class Host {
    private static final int REAL_TIME = 0;
    static final int MONOTONIC = 1;

    // For a read or write, scratch memory holds the data's address and length, the count of bytes done, and the data.
    static final int DONE = 8;
    static final int DATA = 16;
    static final int CHUNK = Memory.SCRATCH - DATA;

    // The errors of WASI after which a call is repeated.
    private static final int WOULD_BLOCK = 6;
    static final int INTERRUPTED = 27;

    private static final long RETRY_NANOS = 1_000_000;
    private static final char REPLACEMENT = '\ufffd';

    private Host() {}

    /** Says whether all the bytes were written. The range must lie within the array. */
    public static boolean write(int descriptor, byte[] bytes, int offset, int length) {
        SharedMappings.flush();
        if (Target.isComponent) {
            return ComponentHost.write(descriptor, bytes, offset, length);
        }
        int base = Memory.base();
        while (length > 0) {
            int count = Math.min(length, CHUNK);
            Memory.write(base + DATA, bytes, offset, count);
            int errno = Wasi.write(descriptor, vector(count), 1, base + DONE);
            if (errno == 0) {
                offset += Memory.getInt(base + DONE);
                length -= Memory.getInt(base + DONE);
            } else if (!pauseForRetry(errno)) {
                return false;
            }
        }
        return true;
    }

    /** Gives the number of bytes read, which is 0 at the end of the input, or -1 on failure. */
    public static int read(int descriptor, byte[] bytes, int offset, int length) {
        SharedMappings.flush();
        if (Target.isComponent) {
            return ComponentHost.read(bytes, offset, length);
        }
        int base = Memory.base();
        for (int errno; (errno = Wasi.read(descriptor, vector(Math.min(length, CHUNK)), 1, base + DONE)) != 0; ) {
            if (!pauseForRetry(errno)) {
                return -1;
            }
        }
        int count = Memory.getInt(base + DONE);
        Memory.read(base + DATA, bytes, offset, count);
        return count;
    }

    /** Says whether a read or write that failed should be repeated. The JavaScript loader does that itself. */
    private static boolean pauseForRetry(int errno) {
        if (Target.isJavaScript || errno != WOULD_BLOCK && errno != INTERRUPTED) {
            return false;
        }
        sleep(RETRY_NANOS);
        return true;
    }

    /** For the calls whose Java methods have no exception for failing. */
    private static void check(int errno, String problem) {
        if (errno != 0) {
            throw new InternalError(problem);
        }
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
        if (Target.isComponent) {
            return ComponentHost.arguments();
        }
        String problem = "the host gives no arguments: args_get failed";
        check(Wasi.argumentSizes(Memory.base(), Memory.base() + 4), problem);
        int count = reserveStrings();
        check(Wasi.arguments(Memory.base(), Memory.base() + 4 * count), problem);
        return strings(count);
    }

    /** Each as {@code NAME=value}. */
    public static String[] environment() {
        if (Target.isComponent) {
            return ComponentHost.environment();
        }
        String problem = "the host gives no environment: environ_get failed";
        check(Wasi.environmentSizes(Memory.base(), Memory.base() + 4), problem);
        int count = reserveStrings();
        // Node's WASI reports an error when it is asked to copy an empty environment.
        if (count > 0) {
            check(Wasi.environment(Memory.base(), Memory.base() + 4 * count), problem);
        }
        return strings(count);
    }

    private static int reserveStrings() {
        int count = Memory.getInt(Memory.base());
        Memory.ensureScratch(4 * count + Memory.getInt(Memory.base() + 4));
        return count;
    }

    private static String[] strings(int count) {
        String[] strings = new String[count];
        for (int i = 0; i < count; i++) {
            strings[i] = decode(Memory.getInt(Memory.base() + 4 * i));
        }
        return strings;
    }

    /** Decodes UTF-8 up to a NUL. This spares every program with arguments the JDK's decoder. */
    private static String decode(int address) {
        StringBuilder text = new StringBuilder();
        for (int first; (first = Memory.getByte(address++)) != 0; ) {
            int length = Integer.numberOfLeadingZeros(~(first << 24));
            int codePoint = first & 0x7f >> length;
            int missing = length - 1;
            for (; missing > 0 && (Memory.getByte(address) & 0xc0) == 0x80; missing--) {
                codePoint = codePoint << 6 | Memory.getByte(address++) & 0x3f;
            }
            if (missing > 0 || length == 1 || length > 4) {
                codePoint = REPLACEMENT;
            } else if (codePoint > Character.MAX_VALUE) {
                text.append(Character.highSurrogate(codePoint));
                codePoint = Character.lowSurrogate(codePoint);
            }
            text.append((char) codePoint);
        }
        return text.toString();
    }

    public static long epochNanos() {
        return time(REAL_TIME);
    }

    public static long monotonicNanos() {
        return time(MONOTONIC);
    }

    /** Node, browsers and {@code cortado run} start the monotonic clock as they start. WASI does not promise that. */
    public static long uptimeNanos() {
        long nanos = monotonicNanos();
        if (!Target.isJavaScript && !Target.isEmbedded && (Target.isComponent || !PosixHost.isAvailable())) {
            throw Unsupported.feature("the uptime and start time on this WASI engine");
        }
        return nanos;
    }

    private static long time(int clock) {
        if (Target.isComponent) {
            return clock == MONOTONIC ? WasiCli.monotonicTime() : ComponentHost.epochNanos();
        }
        check(Wasi.time(clock, 1, Memory.base()), "the host has no clock: clock_time_get failed");
        return Memory.getLong(Memory.base());
    }

    public static void sleep(long nanos) {
        SharedMappings.flush();
        check(Poll.clock(nanos), "the host cannot sleep: poll_oneoff failed");
    }

    public static void randomize(byte[] bytes) {
        if (Target.isComponent) {
            ComponentHost.randomize(bytes);
            return;
        }
        for (int offset = 0; offset < bytes.length; offset += CHUNK) {
            int count = Math.min(bytes.length - offset, CHUNK);
            check(Wasi.random(Memory.base(), count), "the host has no entropy: random_get failed");
            Memory.read(Memory.base(), bytes, offset, count);
        }
    }

    public static void exit(int status) {
        SharedMappings.flush();
        if (Target.isComponent) {
            ComponentHost.exit(status & 0xff);
        } else {
            Wasi.exit(status & 0xff);
        }
        throw new InternalError();
    }

    /** Exits with status 1. JavaScript that has called the module gets the message, and cannot call it again. */
    public static void abort(String message) {
        if (Target.hasBridge) {
            int length = Math.min(message.length(), Memory.SCRATCH / 2 - 1);
            for (int i = 0; i < length; i++) {
                Memory.putInt(Memory.base() + 2 * i, message.charAt(i));
            }
            abandonInstance(Memory.base(), 2 * length);
        }
        exit(1);
    }

    /** Takes a message in UTF-16, and does not return. */
    @Import(module = "cortado", name = "abandon_instance")
    private static native void abandonInstance(int address, int length);
}
