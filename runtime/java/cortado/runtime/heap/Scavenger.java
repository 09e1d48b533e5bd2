package cortado.runtime.heap;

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
            int object = Words.get(slot);
            if (object >= Spaces.young) {
                Words.put(slot, evacuate(object));
                traceCopies();
            }
            Words.putLong(Bitmap.placeOf(slot), Words.getLong(Bitmap.placeOf(slot)) & ~(1L << (slot >>> 2)));
        }
    }

    /** An object that has moved has the complement of its new address in place of its class number. */
    static boolean hasMoved(int object) {
        return Words.get(object) < 0;
    }

    static int evacuate(int object) {
        int header = Words.get(object);
        if (header < 0) {
            return ~header;
        }
        int size = Types.sizeOf(object);
        int copy = Spaces.oldTop;
        Spaces.oldTop = copy + size;
        Words.move(copy, object, size);
        Words.put(object, ~copy);
        return copy;
    }
}
