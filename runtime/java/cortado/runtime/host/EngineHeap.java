package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.Import;

/** The size of the engine's own heap, which holds the objects of a module with WasmGC. */
public final class EngineHeap {
    /** For an engine that does not tell. Those that were measured run out here. */
    private static final long ASSUMED_BYTES = 2L << 30;

    private static final int LIMIT = 0;
    private static final int TOTAL = 1;
    private static final int FREE = 2;

    private EngineHeap() {}

    public static long maxBytes() {
        return bytes(LIMIT);
    }

    public static long totalBytes() {
        return bytes(TOTAL);
    }

    public static long freeBytes() {
        return bytes(FREE);
    }

    private static long bytes(int figure) {
        double bytes = Target.isJavaScript ? askLoader(figure) : -1;
        return bytes < 0 ? ASSUMED_BYTES : (long) bytes;
    }

    @Import(module = "cortado", name = "heap_bytes")
    private static native double askLoader(int figure);
}
