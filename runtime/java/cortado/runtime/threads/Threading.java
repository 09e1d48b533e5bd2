package cortado.runtime.threads;

import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;

/** Decides whether a program gets threads. If it does not, the scheduler is not linked. */
public final class Threading {
    /** Whether the host is JavaScript. Set by the linker. */
    static boolean hasEventLoop;

    /** Whether every tick suspends, to test the compiler. Set by the linker. */
    static boolean isStressed;

    private Threading() {}

    /** If the program can get here, the linker starts again with the patches for threads. */
    @RunTimeOnly
    public static void require() {}

    /** Only a thread that can be suspended can wait without stopping an event loop. */
    @Inline
    public static void requireOnEventLoop() {
        if (hasEventLoop) {
            require();
        }
    }
}
