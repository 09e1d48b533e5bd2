package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Import;

/** The size of the engine's own heap, which holds the objects of a module with WasmGC. */
public final class EngineHeap {
    /** For an engine that does not tell. Those that were measured run out here. */
    private static final long ASSUMED_LIMIT = 2L << 30;

    private static final int LIMIT = 0;
    private static final int TOTAL = 1;
    private static final int FREE = 2;

    private EngineHeap() {}

    public static long maxBytes() {
        long limit = ask(LIMIT);
        return limit < 0 ? ASSUMED_LIMIT : limit;
    }

    public static boolean tellsUse() {
        return ask(TOTAL) >= 0;
    }

    public static long totalBytes() {
        return require(TOTAL);
    }

    public static long freeBytes() {
        return require(FREE);
    }

    private static long require(int figure) {
        long bytes = ask(figure);
        if (bytes < 0) {
            throw Unsupported.feature("measuring the heap of this engine; build with --heap linear");
        }
        return bytes;
    }

    /** Negative if the engine does not tell. */
    private static long ask(int figure) {
        return Target.isJavaScript ? (long) askLoader(figure) : -1;
    }

    @Import(module = "cortado", name = "heap_bytes")
    private static native double askLoader(int figure);
}
