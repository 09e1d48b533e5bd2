package cortado.runtime.lang;

import cortado.runtime.host.Host;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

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
    long maxMemory() {
        return HEAP_LIMIT;
    }

    @Replace
    long totalMemory() {
        return HEAP_LIMIT;
    }

    /** Nor do they tell how much is in use. */
    @Replace
    long freeMemory() {
        return HEAP_LIMIT;
    }

    @Replace
    void runFinalization() {}

    /** The engine collects when it sees fit. */
    @Replace
    void gc() {}
}
