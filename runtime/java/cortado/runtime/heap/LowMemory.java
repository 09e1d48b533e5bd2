package cortado.runtime.heap;

import cortado.runtime.host.Memory;

/**
 * The memory below the heap, where the runtime has its scratch space and what it allocates outside the heap. To that
 * code, this is all the memory there is. When it grows into the heap, the heap moves up.
 */
final class LowMemory {
    /** The bytes that the heap must still be able to allocate after a move. */
    private static final int MIN_FREE = 1 << 20;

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

    /** Each move of the heap takes a full collection, so it also makes room for later growth if it can. */
    private static boolean clearUpTo(long address) {
        long missing = address - Spaces.base;
        if (missing <= 0) {
            return true;
        }
        // The heap never gets this room back, so it is only a small part of what is left.
        long spare = Math.min(Spaces.base - Memory.base(), Math.max(0, Spaces.MAX_ADDRESS - address) / 16);
        Collector.collectYoung();
        boolean hasMoved = moveHeap(missing + (spare & -Spaces.PAGE));
        if (!hasMoved) {
            Collector.collectOld(0);
            hasMoved = moveHeap(missing);
        }
        // The bitmap must be cleared even if it stays where it is.
        Spaces.young = 0;
        Spaces.arrange(0);
        return hasMoved;
    }

    private static boolean moveHeap(long distance) {
        int touched = Spaces.memorySize();
        long top = Spaces.oldTop + distance + MIN_FREE;
        if (top > Spaces.usableBelow(Spaces.MAX_ADDRESS) || !Spaces.reach((int) top + Spaces.tablesFor((int) top))) {
            return false;
        }
        int shift = (int) distance;
        int from = Spaces.base;
        Collector.collectOld(shift);
        Builtins.copyMemory(from + shift, from, Spaces.oldTop - from);
        Builtins.fillMemory(from, 0, Math.min(shift, touched - from));
        Spaces.base += shift;
        Spaces.oldTop += shift;
        Spaces.oldLimit = (int) Math.max(Math.min(Spaces.oldLimit + distance, Spaces.MAX_ADDRESS), Spaces.oldTop);
        return true;
    }
}
