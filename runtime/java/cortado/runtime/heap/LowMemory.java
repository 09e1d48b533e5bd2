package cortado.runtime.heap;

import cortado.runtime.host.Memory;

/**
 * The memory below the heap, where the runtime has its scratch space and what it allocates outside the heap. To that
 * code, this is all the memory there is. When it grows into the heap, the heap moves up.
 */
final class LowMemory {
    /** Zero until it is first needed. */
    private static int end;

    private LowMemory() {}

    static int end() {
        if (end == 0) {
            end = Spaces.memorySize();
        }
        return end;
    }

    /** Gives the earlier number of pages, or -1, as {@code memory.grow} does. */
    static int grow(int pages) {
        int earlier = end();
        long wanted = earlier + (pages & 0xffff_ffffL) * Spaces.PAGE;
        if (Spaces.base == 0 ? wanted > Spaces.MAX_ADDRESS || !Spaces.reach((int) wanted) : !clearUpTo(wanted)) {
            return -1;
        }
        end = (int) wanted;
        return earlier / Spaces.PAGE;
    }

    /** Each move takes a full collection, so it makes room for as much again if it can. */
    private static boolean clearUpTo(long address) {
        long missing = address - Spaces.base;
        return missing <= 0 || moveHeap(missing + (Spaces.base - Memory.base() & -Spaces.PAGE)) || moveHeap(missing);
    }

    private static boolean moveHeap(long distance) {
        int touched = Spaces.memorySize();
        long needed = Spaces.youngEnd + Spaces.tablesFor(Spaces.youngEnd) + distance + (distance >> 4);
        if (needed > Spaces.MAX_ADDRESS || !Spaces.reach((int) needed)) {
            return false;
        }
        int shift = (int) distance;
        int from = Spaces.base;
        Collector.collectYoung();
        Collector.collectOld(shift);
        Builtins.copyMemory(from + shift, from, Spaces.oldTop - from);
        Builtins.fillMemory(from, 0, Math.min(shift, touched - from));
        Spaces.base += shift;
        Spaces.oldTop += shift;
        Spaces.oldLimit = Math.max(Spaces.oldLimit + shift, Spaces.oldTop);
        // The bitmap must be cleared even if it stays where it is.
        Spaces.young = 0;
        Spaces.arrange(0);
        return true;
    }
}
