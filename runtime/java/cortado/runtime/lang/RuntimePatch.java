package cortado.runtime.lang;

import cortado.runtime.heap.Heap;
import cortado.runtime.host.Host;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.util.References;

/** The process, as {@code Runtime} shows it. */
@Patch("java/lang/Runtime")
final class RuntimePatch {
    /** Engines do not tell; this is where those that were measured run out. */
    private static final long HEAP_LIMIT = 2L << 30;

    @Replace
    void addShutdownHook(Thread hook) {
        ShutdownHooks.add(hook);
    }

    @Replace
    boolean removeShutdownHook(Thread hook) {
        return ShutdownHooks.remove(hook);
    }

    @Replace
    void exit(int status) {
        ShutdownHooks.run();
        Host.exit(status);
    }

    @Replace
    void halt(int status) {
        Host.exit(status);
    }

    @Replace
    int availableProcessors() {
        return 1;
    }

    @Replace
    @RunTimeOnly
    long maxMemory() {
        return Heap.isLinear() ? Heap.maxBytes() : HEAP_LIMIT;
    }

    @Replace
    @RunTimeOnly
    long totalMemory() {
        return Heap.isLinear() ? Heap.totalBytes() : HEAP_LIMIT;
    }

    /** Nor do they tell how much is in use. */
    @Replace
    @RunTimeOnly
    long freeMemory() {
        return Heap.isLinear() ? Heap.totalBytes() - Heap.usedBytes() : HEAP_LIMIT;
    }

    @Replace
    void runFinalization() {}

    @Replace
    @RunTimeOnly
    void gc() {
        References.collect();
    }
}
