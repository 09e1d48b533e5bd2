package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Inline;

/** Finds the references in roots and in objects, and does with each what the phase of the collection calls for. */
final class Tracer {
    static final int EVACUATE = 0;
    static final int MARK = 1;
    static final int UPDATE = 2;
    static final int RECORD = 3;
    static final int VERIFY = 4;

    /** Ends the list of weak references, whose link is zero while they are not on it. */
    private static final int LAST = 1;

    /** Whether soft references count as weak. */
    static boolean isShortOfMemory;

    /** The weak references that this collection has met. */
    private static int discovered = LAST;

    private Tracer() {}

    static void traceRoots(int phase) {
        traceSlots(phase, Builtins.stackTop(), Builtins.stackBottom());
        traceSlots(phase, Builtins.statics(), Builtins.objects());
    }

    static void traceSlots(int phase, int start, int end) {
        int floor = floorOf(phase);
        for (int slot = start; slot < end; slot += 4) {
            visit(phase, floor, slot);
        }
    }

    /** Traces the objects that lie side by side from {@code start} up to {@code end}. */
    static void trace(int phase, int start, int end) {
        for (int object = start; object < end; object += Types.sizeOf(object)) {
            traceObject(phase, object);
        }
    }

    /** Each phase has its own copy of this where speed matters. */
    @Inline
    static void traceObject(int phase, int object) {
        int row = Types.row(Memory.getInt(object));
        int floor = floorOf(phase);
        for (int list = Types.references(row), offset; (offset = Memory.getInt(list)) != 0; list += 4) {
            visit(phase, floor, object + offset);
        }
        int sort = Types.sort(row);
        if (sort == Types.REFERENCES) {
            // The class object lies just before the elements.
            int elements = object + Types.fixedSize(row);
            traceSlots(phase, elements - 4, elements + (Types.length(object) << 2));
        } else if (sort == Types.WEAK || sort == Types.SOFT) {
            traceReferent(phase, object, sort == Types.WEAK || isShortOfMemory);
        }
    }

    /** The phase does nothing with objects below this address. */
    @Inline
    private static int floorOf(int phase) {
        return phase == EVACUATE || phase == RECORD ? Spaces.young : phase == VERIFY ? 1 : Spaces.base;
    }

    @Inline
    private static void visit(int phase, int floor, int slot) {
        int object = Memory.getInt(slot);
        if (object < floor) {
            return;
        }
        if (phase == EVACUATE) {
            Memory.putInt(slot, Scavenger.evacuate(object));
        } else if (phase == MARK) {
            Marker.mark(object);
        } else if (phase == UPDATE) {
            Memory.putInt(slot, Compactor.forward(object));
        } else if (Heap.isStressed && phase == VERIFY) {
            Stress.verify(slot, object);
        } else {
            Bitmap.set(slot);
        }
    }

    private static void traceReferent(int phase, int reference, boolean isWeak) {
        int slot = reference + Builtins.referentOffset();
        if (!isWeak || phase > MARK) {
            traceSlots(phase, slot, slot + 4);
        } else if (Memory.getInt(slot) >= floorOf(phase) && Memory.getInt(slot + 4) == 0) {
            Memory.putInt(slot + 4, discovered);
            discovered = reference;
        }
    }

    /** Clears the weak references whose referents have not been reached. */
    static void finishReferences(int phase) {
        while (discovered != LAST) {
            int reference = discovered;
            int slot = reference + Builtins.referentOffset();
            discovered = Memory.getInt(slot + 4);
            Memory.putInt(slot + 4, 0);
            int referent = Memory.getInt(slot);
            if (phase == EVACUATE ? Scavenger.hasMoved(referent) : Bitmap.isSet(referent)) {
                traceSlots(phase, slot, slot + 4);
            } else {
                Builtins.clear(reference);
            }
        }
    }
}
