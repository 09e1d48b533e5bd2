package cortado.runtime.util;

import cortado.runtime.Stage;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Import;
import cortado.runtime.link.Inline;
import cortado.runtime.util.References.ReferencePatch;

/**
 * Weak and phantom references for WasmGC on a JavaScript host. The loader's side is {@code weak-references.mjs}.
 *
 * <p>JavaScript keeps the target of a {@code WeakRef} alive until the end of the job that creates or reads it. So a
 * reference loses nothing by staying strong for that long, and {@code get} is a plain load in the meantime. When the job
 * ends, the reference is weakened: its field is cleared, and only the host's {@code WeakRef} leads to the referent. The
 * next {@code get} strengthens it again.
 */
final class HostReferences {
    private static final String LOADER = "js";

    /** A long job weakens its references after creating this many, so that the list of strong ones stays short. */
    private static final int BATCH = 256;

    /** The bytes outside the heap that are worth a collection. */
    private static final long MAX_CHARGE = 64 << 20;

    /** Set by the linker. */
    static boolean hasWeakRefs;

    /** Whether a reference has been created at run time. While the analysis sees false here, it links no import. */
    private static boolean isInUse;

    /** The references to weaken, linked by {@code discovered}. */
    private static ReferencePatch strong;

    /**
     * Changes when referents may have died: at each collection that the host reports. It reports none within a job, so
     * a round also ends once it has created as many references as it has found alive.
     */
    static int round;

    private static int leftInRound;
    private static int collections;

    private static int created;
    private static long charged;
    private static boolean hasCleared;

    /** The referent that is being passed to the host. See {@link #fence}. */
    private static Object inTransit;

    private HostReferences() {}

    /** Asks for a call of {@link #processReferences} when the current job ends. */
    @Import(module = LOADER, name = "requestProcessing#")
    private static native void requestProcessing();

    @Import(module = LOADER, name = "createWeakRef#")
    private static native HostValue createWeakRef(Object reference, Object referent, boolean isWatched);

    @Import(module = LOADER, name = "deref#")
    private static native Object deref(HostValue weakRef);

    @Import(module = LOADER, name = "countCollections#")
    private static native int countCollections();

    /** Lets the targets of {@code WeakRef}s die within this job, if the host can. Says whether any are known dead. */
    @Import(module = LOADER, name = "releaseReferents#")
    private static native boolean releaseReferents(boolean collects);

    /** A watched reference whose referent has died, or null. */
    @Import(module = LOADER, name = "nextCleared#")
    private static native ReferencePatch nextCleared();

    /** False at build time, whose objects never die. */
    @Inline
    static boolean areAvailable() {
        return !Stage.isBuildTime() && hasWeakRefs;
    }

    @Inline
    static void created(ReferencePatch reference, boolean isWatched) {
        if (areAvailable()) {
            track(reference, isWatched);
        }
    }

    /** The linker adds the loader's side if the program can get here. */
    private static void track(ReferencePatch reference, boolean isWatched) {
        isInUse = true;
        reference.isWatched = isWatched;
        leftInRound--;
        if (++created == BATCH) {
            release(false);
        }
        weakenLater(reference);
    }

    static Object strengthen(ReferencePatch reference) {
        Object referent = deref(reference.weakRef);
        if (referent != null) {
            reference.referent = referent;
            weakenLater(reference);
        }
        return referent;
    }

    private static void weakenLater(ReferencePatch reference) {
        if (strong == null) {
            requestProcessing();
        }
        reference.discovered = strong;
        strong = reference;
    }

    @Cold
    private static void weakenAll() {
        created = 0;
        while (strong != null) {
            ReferencePatch reference = strong;
            strong = reference.discovered;
            reference.discovered = null;
            inTransit = reference.referent;
            if (inTransit != null && !reference.isOnHost) {
                reference.weakRef = createWeakRef(reference, inTransit, reference.isWatched);
                reference.isOnHost = true;
            }
            reference.referent = null;
        }
        inTransit = null;
    }

    private static void release(boolean collects) {
        weakenAll();
        hasCleared |= releaseReferents(collects);
        advanceRound();
    }

    private static void advanceRound() {
        int reported = countCollections();
        if (reported != collections || leftInRound <= 0) {
            collections = reported;
            leftInRound = BATCH;
            round++;
        }
    }

    static void collect() {
        if (isInUse) {
            release(true);
        }
    }

    static void chargeFor(long bytes) {
        if (areAvailable() && (charged += bytes) > MAX_CHARGE) {
            charged = 0;
            collect();
        }
    }

    @Inline
    static boolean hasCleared() {
        return !Stage.isBuildTime() && hasCleared;
    }

    static void enqueueCleared() {
        hasCleared = false;
        for (ReferencePatch reference; (reference = nextCleared()) != null; ) {
            // A reference that the program has cleared is not enqueued.
            if (reference.isOnHost) {
                reference.clearReferent();
                References.enqueue(reference);
            }
        }
    }

    /** For a reference that the host does not watch. */
    static void enqueueIfDead(ReferencePatch reference) {
        if (reference.isOnHost && reference.referent == null && deref(reference.weakRef) == null) {
            reference.clearReferent();
            References.enqueue(reference);
        } else {
            leftInRound++;
        }
    }

    /** The loader calls this as {@link #requestProcessing} asks, and after each full collection. */
    static void processReferences() {
        advanceRound();
        weakenAll();
        enqueueCleared();
        Cleaners.runDue();
    }

    /**
     * Keeps an object alive up to here. The test always fails, but for an object that may be a referent neither the
     * optimiser nor the engine can tell, and it costs less than a call of the host.
     */
    @Inline
    static void fence(Object object) {
        if (areAvailable() && inTransit != null && object == inTransit) {
            inTransit = null;
        }
    }
}
