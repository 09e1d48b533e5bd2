package cortado.runtime.heap;

import cortado.runtime.Stage;
import cortado.runtime.link.Inline;

/** What the rest of the runtime sees of the linear heap. {@code docs/heap.md} describes the collector. */
public final class Heap {
    /** The bytes that the heap may take, with its tables. Set by the linker; zero if the engine manages objects. */
    static int limit;

    /** Set by the linker: whether every allocation collects. */
    static boolean isStressed;

    /** The bytes outside the heap that have come to depend on it, since it was last collected for their sake. */
    private static long charged;

    private Heap() {}

    /** False at build time, where nothing is collected. */
    @Inline
    public static boolean isLinear() {
        return !Stage.isBuildTime() && limit != 0;
    }

    /** Keeps an object alive up to here, and has the optimiser forget what the collector may have cleared. */
    @Inline
    public static void fence(Object object) {
        if (isLinear()) {
            Builtins.keep(object);
        }
    }

    /** The address of the last root that the callers have saved. The root stack grows downwards. */
    public static int lastRoot() {
        return Builtins.stackTop();
    }

    public static Object rootAt(int address) {
        return Builtins.objectAt(address);
    }

    /** The address is valid only until the next allocation. */
    public static int addressOf(Object object) {
        return Builtins.address(object);
    }

    /** The range must lie within the array. */
    public static void copyFromMemory(int address, byte[] bytes, int offset, int length) {
        Builtins.copyMemory(ArrayBytes.addressOf(bytes, offset, 1), address, length);
    }

    public static void copyToMemory(int address, byte[] bytes, int offset, int length) {
        Builtins.copyMemory(address, ArrayBytes.addressOf(bytes, offset, 1), length);
    }

    public static void collect() {
        Builtins.collect();
    }

    /** Counts memory that is freed when some object dies, and collects once that is worth as much as it costs. */
    public static void chargeFor(long bytes) {
        charged += bytes;
        if (charged > Math.max(usedBytes(), 32 << 20)) {
            charged = 0;
            collect();
        }
    }

    public static long maxBytes() {
        return limit;
    }

    public static long totalBytes() {
        return Builtins.totalBytes();
    }

    public static long usedBytes() {
        return Builtins.usedBytes();
    }
}
