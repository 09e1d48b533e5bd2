package cortado.runtime.host;

import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Import;

/** Waits in a component, through {@code wasi:io/poll}. */
public final class WasiPoll {
    private static final String POLL = "wasi:io/poll" + Canonical.WASI;

    private WasiPoll() {}

    @Import(module = POLL, name = "poll")
    private static native void pollHandles(int handles, int count, int result);

    @Import(module = POLL, name = "[method]pollable.ready")
    static native boolean isReady(int handle);

    @Import(module = POLL, name = "[method]pollable.block")
    private static native void block(int handle);

    @Import(module = POLL, name = "[resource-drop]pollable")
    static native void drop(int handle);

    @Import(module = "wasi:clocks/monotonic-clock" + Canonical.WASI, name = "subscribe-duration")
    private static native int startTimer(long nanos);

    static void sleep(long nanos) {
        int timer = startTimer(nanos);
        block(timer);
        drop(timer);
    }

    /**
     * Waits at most so long for one of the first {@code count} pollables, and marks those that are ready. Returns false
     * at once if the host knows none of them.
     */
    public static boolean poll(Pollable[] pollables, int count, long nanos) {
        Pollable[] hosted = new Pollable[count];
        int length = 0;
        for (int i = 0; i < count; i++) {
            if (pollables[i].isHosted()) {
                hosted[length++] = pollables[i];
            }
        }
        if (length > 0) {
            pollHosted(hosted, length, nanos);
        }
        return length > 0;
    }

    private static void pollHosted(Pollable[] pollables, int count, long nanos) {
        boolean isTimed = nanos != Timeouts.FOR_EVER;
        int result = Canonical.enter();
        try {
            int handles = Canonical.allocate(4 * count + 4, 4);
            for (int i = 0; i < count; i++) {
                Memory.putInt(handles + 4 * i, pollables[i].handle);
            }
            int timer = isTimed ? startTimer(nanos) : 0;
            Memory.putInt(handles + 4 * count, timer);
            pollHandles(handles, isTimed ? count + 1 : count, result);
            if (isTimed) {
                drop(timer);
            }
            for (int i = 0; i < Memory.getInt(result + 4); i++) {
                int index = Memory.getInt(Memory.getInt(result) + 4 * i);
                if (index < count) {
                    pollables[index].mark();
                }
            }
        } finally {
            Canonical.leave();
        }
    }
}
