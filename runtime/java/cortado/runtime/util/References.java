package cortado.runtime.util;

import cortado.runtime.heap.Heap;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.function.Supplier;

/**
 * WasmGC has no weak references, so there all references are strong, and only the program clears or enqueues them.
 *
 * <p>The linear heap's collector clears them. It can run no code that allocates, so those that have a queue wait in a
 * list until the program looks at any queue or asks for a collection.
 */
public final class References {
    private static ReferencePatch cleared;

    private References() {}

    /** For the collector. Until a program has a reference, the analysis finds nothing to do here. */
    public static void clearUnreachable(Object object) {
        if (object instanceof ReferencePatch reference && reference.referent != null) {
            reference.referent = null;
            if (!((Object) reference.queue instanceof NoQueue)) {
                reference.discovered = cleared;
                cleared = reference;
            }
        }
    }

    public static void enqueueCleared() {
        Heap.fence(null);
        while (Heap.isLinear() && cleared != null) {
            ReferencePatch reference = cleared;
            cleared = reference.discovered;
            reference.discovered = null;
            if (reference instanceof BufferCleaner cleaner) {
                cleaner.clean();
            } else {
                reference.queue.enqueue(reference);
            }
        }
    }

    @Patch("java/lang/ref/Reference")
    static class ReferencePatch {
        @Alias
        Object referent;

        @Alias
        ReferenceQueuePatch queue;

        @Alias
        ReferencePatch discovered;

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        Object get() {
            Heap.fence(this);
            return referent;
        }

        @Replace
        private boolean refersTo0(Object object) {
            Heap.fence(this);
            return referent == object;
        }

        @Replace
        private void clear0() {
            referent = null;
        }

        @Replace
        static void reachabilityFence(Object object) {
            Heap.fence(object);
        }
    }

    /** What frees the memory of a direct buffer. */
    @Patch("jdk/internal/ref/Cleaner")
    static final class BufferCleaner extends ReferencePatch {
        @Alias
        native void clean();
    }

    @Patch("java/lang/ref/ReferenceQueue$Null")
    static final class NoQueue {}

    @Patch("java/lang/ref/ReferenceQueue")
    static final class ReferenceQueuePatch {
        @Alias
        native boolean enqueue(ReferencePatch reference);

        @Original("poll")
        private native ReferencePatch pollEnqueued();

        @Original("remove")
        private native ReferencePatch removeEnqueued(long timeout);

        @Original("remove")
        private native ReferencePatch removeEnqueued();

        @Replace
        ReferencePatch poll() {
            enqueueCleared();
            return pollEnqueued();
        }

        @Replace
        ReferencePatch remove(long timeout) {
            enqueueCleared();
            return removeEnqueued(timeout);
        }

        @Replace
        ReferencePatch remove() {
            enqueueCleared();
            return removeEnqueued();
        }
    }

    @Patch("java/lang/ref/PhantomReference")
    static final class PhantomReferencePatch extends ReferencePatch {
        @Replace
        private boolean refersTo0(Object object) {
            Heap.fence(this);
            return referent == object;
        }

        @Replace
        @Jdk(since = 24)
        private void clear0() {
            referent = null;
        }
    }

    /** A virtual thread's carrier needs another kind of queue, which comes from the JVM's reference handler. */
    @Patch("jdk/internal/util/ReferencedKeyMap")
    @Jdk(since = 21, until = 23)
    static final class KeyMapPatch {
        @Alias
        private KeyMapPatch(boolean isSoft, Map<?, ?> map, ReferenceQueue<?> queue) {}

        @Replace
        static KeyMapPatch create(boolean isSoft, boolean isForCarriers, Supplier<Map<?, ?>> maps) {
            return new KeyMapPatch(isSoft, maps.get(), new ReferenceQueue<>());
        }
    }
}
