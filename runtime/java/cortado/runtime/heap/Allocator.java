package cortado.runtime.heap;

import cortado.runtime.link.Inline;

/** Hands out memory that is zero. Hot code has the first case inline, and knows {@link #top} and {@link #limit}. */
final class Allocator {
    /** There is no room to make one when it is needed. */
    static final OutOfMemoryError EXHAUSTED = new OutOfMemoryError("Java heap space");

    /** Compiled code leaves out the barrier for a new object of up to this size. */
    private static final int ALWAYS_YOUNG = 1024;

    /** The nursery is cleared this far ahead: little enough for the stores to overlap with the program's own work. */
    private static final int CHUNK = 1792;

    /** The next free address of the nursery, and the end of the part that has been cleared. */
    static int top;

    static int limit;

    private Allocator() {}

    @Inline
    static int allocate(int size) {
        int object = top;
        if (size > limit - object) {
            return refill(size);
        }
        top = object + size;
        return object;
    }

    private static int refill(int size) {
        if (size > ALWAYS_YOUNG && size > Spaces.youngEnd - Spaces.young >> 2) {
            return allocateOld(size);
        }
        if ((Heap.isStressed || size > Spaces.youngEnd - top) && !Collector.collect(0, false)) {
            throw EXHAUSTED;
        }
        // The nursery may have shrunk.
        if (size > Spaces.youngEnd - top) {
            return allocateOld(size);
        }
        int object = top;
        top += size;
        int end = Heap.isStressed ? top : Math.min(top + CHUNK, Spaces.youngEnd);
        Builtins.fillMemory(limit, 0, end - limit);
        limit = end;
        return object;
    }

    private static int allocateOld(int size) {
        if ((Heap.isStressed || size > Spaces.oldLimit - Spaces.oldTop) && !Collector.collect(size, false)) {
            throw EXHAUSTED;
        }
        int object = Spaces.oldTop;
        Spaces.oldTop += size;
        Builtins.fillMemory(object, 0, size);
        return object;
    }
}
