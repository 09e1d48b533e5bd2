package cortado.runtime.lang;

import cortado.runtime.heap.Heap;
import cortado.runtime.host.EngineHeap;
import cortado.runtime.host.Host;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.threads.Signals;
import cortado.runtime.util.References;

/** The process, as {@code Runtime} shows it. */
@Patch("java/lang/Runtime")
final class RuntimePatch {
    @Replace
    void addShutdownHook(Thread hook) {
        ShutdownHooks.add(hook);
        Signals.watch();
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
        return Heap.isLinear() ? Heap.maxBytes() : EngineHeap.maxBytes();
    }

    @Replace
    @RunTimeOnly
    long totalMemory() {
        return Heap.isLinear() ? Heap.totalBytes() : EngineHeap.totalBytes();
    }

    @Replace
    @RunTimeOnly
    long freeMemory() {
        return Heap.isLinear() ? Heap.totalBytes() - Heap.usedBytes() : EngineHeap.freeBytes();
    }

    @Replace
    void runFinalization() {}

    @Replace
    @RunTimeOnly
    void gc() {
        References.collect();
    }
}
