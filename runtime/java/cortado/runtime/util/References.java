package cortado.runtime.util;

import cortado.runtime.heap.Heap;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.lang.ref.ReferenceQueue;
import java.util.Map;
import java.util.function.Supplier;

/**
 * {@code java.lang.ref}.
 *
 * <p>The linear heap's collector clears references. It cannot run code that allocates, so those that have a queue wait
 * in a list until the program polls any queue or asks for a collection.
 *
 * <p>WasmGC has no weak references. JavaScript hosts supply them through {@link HostReferences}; on other hosts all
 * references are strong.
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

    /** Collects garbage as far as the heap allows, and then enqueues references and runs cleaners. */
    public static void collect() {
        if (Heap.isLinear()) {
            Heap.collect();
        } else {
            HostReferences.collect();
        }
        enqueueCleared();
        Cleaners.runDue();
    }

    /** Whether the death of an object can be noticed. */
    @Inline
    public static boolean areWeak() {
        return Heap.isLinear() || HostReferences.areAvailable();
    }

    /** Counts memory outside the heap that a cleaner will free, so that the collector runs before it is used up. */
    public static void chargeFor(long bytes) {
        if (Heap.isLinear()) {
            Heap.chargeFor(bytes);
        } else {
            HostReferences.chargeFor(bytes);
        }
        enqueueCleared();
    }

    @Inline
    public static void enqueueCleared() {
        if (Heap.isLinear()) {
            enqueueClearedByCollector();
        } else if (HostReferences.hasCleared()) {
            HostReferences.enqueueCleared();
        }
    }

    private static void enqueueClearedByCollector() {
        Heap.fence(null);
        while (cleared != null) {
            ReferencePatch reference = cleared;
            cleared = reference.discovered;
            reference.discovered = null;
            enqueue(reference);
        }
    }

    static void enqueue(ReferencePatch reference) {
        if (reference instanceof BufferCleaner cleaner) {
            cleaner.clean();
        } else {
            reference.queue.enqueue(reference);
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

        /** Whether the host has a {@code WeakRef} to the referent, in which case a null field does not mean cleared. */
        boolean isOnHost;

        /** That {@code WeakRef}, which Java cannot test. In a host's table, it would outlive minor collections. */
        HostValue weakRef;

        /** Whether the host must report the referent's death. Unlike {@link #queue}, it is not volatile. */
        boolean isWatched;

        @Alias
        ReferencePatch(Object referent, ReferenceQueuePatch queue) {}

        @Replace("<clinit>")
        static void initialize() {}

        @Inline
        final Object loadReferent() {
            Heap.fence(this);
            Object object = referent;
            return object == null && isOnHost ? HostReferences.strengthen(this) : object;
        }

        @Inline
        final void clearReferent() {
            referent = null;
            isOnHost = false;
            weakRef = null;
        }

        @Replace
        Object get() {
            return loadReferent();
        }

        @Replace
        private boolean refersTo0(Object object) {
            return loadReferent() == object;
        }

        @Replace
        private void clear0() {
            clearReferent();
        }

        @Replace
        static void reachabilityFence(Object object) {
            Heap.fence(object);
            HostReferences.fence(object);
        }
    }

    @Patch("java/lang/ref/WeakReference")
    static final class WeakReferencePatch extends ReferencePatch {
        @Replace
        WeakReferencePatch(Object referent) {
            super(referent, null);
            HostReferences.created(this, false);
        }

        @Replace
        WeakReferencePatch(Object referent, ReferenceQueuePatch queue) {
            super(referent, queue);
            HostReferences.created(this, queue != null && !((Object) this instanceof WeakMapPatch.Entry));
        }
    }

    /** What frees the memory of a direct buffer. */
    @Patch("jdk/internal/ref/Cleaner")
    static final class BufferCleaner extends ReferencePatch {
        @Alias
        private Runnable thunk;

        BufferCleaner() {
            super(null, null);
        }

        @Alias
        private static native boolean remove(BufferCleaner cleaner);

        /** Freeing memory does not fail. The JDK's handler for a failure would link {@code printStackTrace}. */
        @Replace
        void clean() {
            if (remove(this)) {
                thunk.run();
            }
        }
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
        PhantomReferencePatch(Object referent, ReferenceQueuePatch queue) {
            super(referent, queue);
            HostReferences.created(this, queue != null);
        }

        @Replace
        private boolean refersTo0(Object object) {
            return loadReferent() == object;
        }

        @Replace
        @Jdk(since = 24)
        private void clear0() {
            clearReferent();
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
