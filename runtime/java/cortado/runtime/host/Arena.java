package cortado.runtime.host;

/**
 * The linear memory through which values cross between a component and its host. Blocks never move, and are all freed
 * at once. The arena keeps its largest size, so a call that is repeated takes no more memory.
 */
final class Arena {
    private static final int GRAIN = 64 << 10;

    /** The region that blocks come from, and its first free byte. All are zero until the first block. */
    private static int start;
    private static int end;
    private static int top;

    private Arena() {}

    static int allocate(int size, int alignment) {
        if (end == 0) {
            // The rest of the initial memory is free, and using it does not move the heap.
            start = top = Memory.base() + Memory.SCRATCH;
            end = Regions.bottom();
        }
        int block = top + alignment - 1 & -alignment;
        if (size < 0 || size > end - block) {
            grow(size);
            block = top + alignment - 1 & -alignment;
        }
        top = block + size;
        return block;
    }

    /** Gives a block of another size with the same contents. */
    static int resize(int block, int oldSize, int alignment, int size) {
        if (oldSize != 0 && block + oldSize == top && size >= 0 && size <= end - block) {
            top = block + size;
            return block;
        }
        int moved = allocate(size, alignment);
        Memory.copy(moved, block, Math.min(oldSize, size));
        return moved;
    }

    static void reset() {
        top = start;
    }

    /** A region that is left behind still holds its blocks. Its successor is larger, which bounds the waste. */
    private static void grow(int size) {
        long wanted = (size & 0xffff_ffffL) + (end - start) + GRAIN & -GRAIN;
        if (wanted > Integer.MAX_VALUE) {
            throw new OutOfMemoryError("linear memory");
        }
        int region = Regions.allocate((int) wanted);
        if (region != end) {
            start = top = region;
        }
        end = region + (int) wanted;
    }
}
