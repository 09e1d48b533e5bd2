package cortado.runtime.heap;

import cortado.runtime.host.Memory;

/** The minor collection: Cheney's algorithm, which here copies all that is alive in the nursery to the old objects. */
final class Scavenger {
    /** The copies from here on have yet to be traced. */
    private static int untraced;

    private Scavenger() {}

    /** Leaves the bitmap clear, and gives roughly the number of bytes that it had to look at. */
    static int collect() {
        int first = Spaces.oldTop;
        untraced = first;
        Tracer.traceRoots(Tracer.EVACUATE);
        traceCopies();
        traceRemembered(Builtins.objects(), Builtins.mutableEnd());
        traceRemembered(Spaces.base, first);
        Tracer.finishReferences(Tracer.EVACUATE);
        return Spaces.oldTop - first + (Builtins.stackBottom() - Builtins.stackTop()) + (first - Spaces.base >> 7);
    }

    private static void traceCopies() {
        int object = untraced;
        for (; object < Spaces.oldTop; object += Types.sizeOf(object)) {
            Tracer.traceObject(Tracer.EVACUATE, object);
        }
        untraced = object;
    }

    /** Follows each slot to the end before the next, which puts the entries of a table next to their keys. */
    private static void traceRemembered(int start, int end) {
        for (int slot = start; (slot = Bitmap.next(slot, end)) < end; slot += 4) {
            int object = Memory.getInt(slot);
            if (object >= Spaces.young) {
                Memory.putInt(slot, evacuate(object));
                traceCopies();
            }
            Memory.putLong(Bitmap.placeOf(slot), Memory.getLong(Bitmap.placeOf(slot)) & ~(1L << (slot >>> 2)));
        }
    }

    /** An object that has moved has the complement of its new address in place of its class number. */
    static boolean hasMoved(int object) {
        return Memory.getInt(object) < 0;
    }

    static int evacuate(int object) {
        int header = Memory.getInt(object);
        if (header < 0) {
            return ~header;
        }
        int size = Types.sizeOf(object);
        int copy = Spaces.oldTop;
        Spaces.oldTop = copy + size;
        Words.move(copy, object, size);
        Memory.putInt(object, ~copy);
        return copy;
    }
}
