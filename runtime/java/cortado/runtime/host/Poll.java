package cortado.runtime.host;

import cortado.runtime.Target;

/** Waits for a time or for standard input, through WASI's {@code poll_oneoff} or in a component {@link WasiPoll}. */
final class Poll {
    /** Reading standard input would block. */
    static final int NOT_READY = -1;

    /** The host cannot poll its standard input. */
    static final int UNKNOWN = -2;

    // The offsets in WASI's `subscription` and `event`, and two of their types.
    private static final int SUBSCRIPTION_TYPE = 8;
    private static final int SUBSCRIPTION_CLOCK = 16;
    private static final int SUBSCRIPTION_TIMEOUT = 24;
    private static final int SUBSCRIPTION_SIZE = 48;
    private static final int EVENT_ERROR = 8;
    private static final int EVENT_TYPE = 10;
    private static final int EVENT_BYTES = 16;
    private static final int EVENT_SIZE = 32;
    private static final byte CLOCK = 0;
    private static final byte READABLE = 1;

    // Scratch memory holds two subscriptions, two events, and the count of events.
    private static final int EVENTS = 2 * SUBSCRIPTION_SIZE;
    private static final int EVENT_COUNT = EVENTS + 2 * EVENT_SIZE;

    private Poll() {}

    /** Gives an errno. */
    static int clock(long nanos) {
        if (Target.isComponent) {
            WasiPoll.sleep(nanos);
            return 0;
        }
        subscribeToClock(Memory.base(), nanos);
        return poll(1);
    }

    /**
     * Waits at most so long for standard input, and gives {@link #NOT_READY}, {@link #UNKNOWN} or the host's count of
     * waiting bytes. A count below 2 says only that a read will not block: Wasmtime's is always 1, even at the end.
     */
    static long input(long nanos) {
        if (Target.isComponent) {
            Pollable input = HostInput.standard().pollable();
            if (nanos > 0) {
                WasiPoll.poll(new Pollable[] {input}, 1, nanos);
            }
            return input.isReady() ? 1 : NOT_READY;
        }
        int base = Memory.base();
        subscribe(base, READABLE);
        subscribeToClock(base + SUBSCRIPTION_SIZE, nanos);
        if (poll(2) != 0) {
            return UNKNOWN;
        }
        for (int i = 0; i < Memory.getInt(base + EVENT_COUNT); i++) {
            int event = base + EVENTS + i * EVENT_SIZE;
            if (Memory.getByte(event + EVENT_TYPE) == READABLE) {
                return Memory.getByte(event + EVENT_ERROR) != 0 ? UNKNOWN : Memory.getLong(event + EVENT_BYTES);
            }
        }
        return NOT_READY;
    }

    private static void subscribeToClock(int subscription, long nanos) {
        subscribe(subscription, CLOCK);
        Memory.putInt(subscription + SUBSCRIPTION_CLOCK, Host.MONOTONIC);
        Memory.putLong(subscription + SUBSCRIPTION_TIMEOUT, nanos);
    }

    /** The other fields are zero, which is the descriptor of standard input. */
    private static void subscribe(int subscription, byte type) {
        for (int offset = 0; offset < SUBSCRIPTION_SIZE; offset += 8) {
            Memory.putLong(subscription + offset, 0);
        }
        Memory.putByte(subscription + SUBSCRIPTION_TYPE, type);
    }

    private static int poll(int count) {
        int base = Memory.base();
        int errno;
        do {
            errno = Wasi.poll(base, base + EVENTS, count, base + EVENT_COUNT);
        } while (errno == Host.INTERRUPTED);
        return errno;
    }
}
