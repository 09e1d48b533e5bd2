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
    void exit(int status) {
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

    /** The engine collects when it sees fit. */
    @Replace
    void gc() {}
}
