package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The pollables that the JavaScript loader can mark, by handle. The loader's side is {@code events.mjs}. */
public final class LoaderEvents {
    private static final int FIRST_CAPACITY = 16;

    /** Handles start at 1. In a program that has none, this is null to the analysis. */
    private static Pollable[] pollables;

    /** For each free handle, the next one. Zero ends the list. */
    private static int[] nextFree;

    private static int firstFree;
    private static int highest;

    private LoaderEvents() {}

    /** A handle that the loader has marked, or zero if there is no other. */
    @Import(module = "cortado", name = "next_event")
    private static native int next();

    static Pollable register() {
        int handle = firstFree;
        if (handle != 0) {
            firstFree = nextFree[handle];
        } else {
            handle = ++highest;
            reserve(handle);
        }
        return pollables[handle] = new Pollable(handle);
    }

    private static void reserve(int handle) {
        if (pollables == null) {
            pollables = new Pollable[FIRST_CAPACITY];
            nextFree = new int[FIRST_CAPACITY];
        } else if (handle == pollables.length) {
            Pollable[] larger = new Pollable[2 * handle];
            System.arraycopy(pollables, 0, larger, 0, handle);
            pollables = larger;
            // No handle is free, or the table would not grow.
            nextFree = new int[larger.length];
        }
    }

    /** A late mark of the handle only makes a wait of its next owner end early. */
    static void release(int handle) {
        pollables[handle] = null;
        nextFree[handle] = firstFree;
        firstFree = handle;
    }

    /** Passes the loader's marks on. */
    public static void deliver() {
        for (int handle; pollables != null && (handle = next()) != 0; ) {
            if (pollables[handle] != null) {
                pollables[handle].mark();
            }
        }
    }
}
