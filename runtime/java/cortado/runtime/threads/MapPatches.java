package cortado.runtime.threads;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.WithThreads;

/**
 * Much of the JDK keeps caches in a {@code ConcurrentHashMap}, whose two waits would make all that code resumable.
 * They wait in place instead, which is hardly ever needed: no thread is suspended while it makes a table, and one is
 * suspended in a tree of colliding keys only if {@code equals} or {@code compareTo} blocks.
 */
final class MapPatches {
    private MapPatches() {}

    @Patch("java/util/concurrent/ConcurrentHashMap")
    @WithThreads
    static final class MapPatch {
        @Redirect("java/lang/Thread")
        static void yield() {
            Scheduler.giveWayInPlace();
        }
    }

    @Patch("java/util/concurrent/ConcurrentHashMap$TreeBin")
    @WithThreads
    static final class TreePatch {
        /** A park may return for no reason. */
        @Redirect("java/util/concurrent/locks/LockSupport")
        static void park(Object blocker) {
            Scheduler.giveWayInPlace();
        }
    }
}
