package cortado.runtime.util;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.util.References.ReferencePatch;

/**
 * With {@link HostReferences}, a {@code WeakHashMap} looks for its dead keys itself. If the host watched them, they
 * would all outlive its minor collections, even where the map does not.
 */
@Patch("java/util/WeakHashMap")
final class WeakMapPatch {
    /** A host reports no collection within a job, so a map also looks when it has doubled, and grown by this much. */
    private static final int LEAST_GROWTH = 256;

    @Alias
    Entry[] table;

    @Alias
    private int size;

    private int collectionsAtSweep;
    private int sizeAtSweep;

    @Original("expungeStaleEntries")
    private native void expungeEnqueued();

    @Replace
    private void expungeStaleEntries() {
        if (HostReferences.areAvailable()
                && (collectionsAtSweep != HostReferences.collections || size - sizeAtSweep > sizeAtSweep + LEAST_GROWTH)) {
            sweep();
        }
        expungeEnqueued();
    }

    @Cold
    private void sweep() {
        collectionsAtSweep = HostReferences.collections;
        sizeAtSweep = size;
        for (Entry first : table) {
            for (Entry entry = first; entry != null; entry = entry.next) {
                if (HostReferences.enqueueIfDead(entry)) {
                    sizeAtSweep--;
                }
            }
        }
    }

    @Patch("java/util/WeakHashMap$Entry")
    static final class Entry extends ReferencePatch {
        @Alias
        Entry next;

        Entry() {
            super(null, null);
        }
    }
}
