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
    @Alias
    Entry[] table;

    private int sweptInRound;

    @Original("expungeStaleEntries")
    private native void expungeEnqueued();

    @Replace
    private void expungeStaleEntries() {
        if (HostReferences.areAvailable() && sweptInRound != HostReferences.round) {
            sweep();
        }
        expungeEnqueued();
    }

    @Cold
    private void sweep() {
        sweptInRound = HostReferences.round;
        for (Entry first : table) {
            for (Entry entry = first; entry != null; entry = entry.next) {
                HostReferences.enqueueIfDead(entry);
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
