package cortado.runtime.heap;

/**
 * Where the parts of the heap are, and how large they should be. From {@link #base} up:
 *
 * <pre>
 * old objects | free | room for the whole nursery to survive | nursery | bitmap | offsets
 * </pre>
 */
final class Spaces {
    static final int PAGE = 64 << 10;

    /** Addresses stay positive, with room to add the size of a small object. */
    static final int MAX_ADDRESS = Integer.MAX_VALUE - 2 * PAGE + 1;

    private static final int GRAIN = 4 << 10;
    private static final int FIRST_NURSERY = 1 << 20;
    private static final int MAX_NURSERY = 32 << 20;

    /** Zero until the first allocation. */
    static int base;

    static int oldTop;

    /** The old objects are collected when they pass this. */
    static int oldLimit;

    static int young;

    /** The end of the nursery, and the start of the {@link Bitmap}. */
    static int youngEnd;

    /** The nursery's size unless memory is short. */
    private static int nursery = FIRST_NURSERY;

    /** Kept here, because V8 takes long even to grow the memory by nothing. */
    private static int memorySize;

    private Spaces() {}

    static void start(int address) {
        base = address;
        oldTop = address;
    }

    /** Makes the nursery larger if the bytes that a minor collection had to look at are too many for its size. */
    static void adapt(int work) {
        if (work > nursery >> 5 && nursery < MAX_NURSERY) {
            nursery *= 2;
        }
    }

    /** Lets the old objects grow to twice their size, and by this many bytes, before they are next collected. */
    static void allowGrowth(int request) {
        long wanted = (long) oldTop + request + Math.max(oldTop - base, 2 * nursery);
        oldLimit = (int) Math.min(Math.max(oldLimit, wanted), MAX_ADDRESS);
    }

    /**
     * Places an empty nursery and a clear bitmap, with room for an old object of {@code request} bytes.
     *
     * @return false if so little would be left that the program would do nothing but collect
     */
    static boolean arrange(int request) {
        int ceiling = (int) Math.min(base + tablesFor(base) + (long) Heap.limit, MAX_ADDRESS);
        while (true) {
            int usable = usableBelow(ceiling);
            int room = Math.max(usable - oldTop, 0) - request;
            boolean isEnough = room >= Math.max(usable - base >> 6, 4 * GRAIN);
            if (!isEnough && request != 0) {
                return false;
            }
            int size = Math.min(nursery, room >> 2) & -GRAIN;
            int start = (int) Math.max(Math.min((long) oldLimit + size, usable - size), oldTop) + GRAIN - 1 & -GRAIN;
            int end = start + size + tablesFor(start);
            if (reach(end) || room == 0) {
                place(start, size);
                return isEnough;
            }
            // The host has a lower limit.
            ceiling = memorySize() + (Math.min(end, ceiling) - memorySize() >> 1 & -PAGE);
        }
    }

    private static void place(int start, int size) {
        if (start != young || start + size != youngEnd) {
            young = start;
            youngEnd = start + size;
            Bitmap.clear(Builtins.stackBottom(), start);
        }
        oldLimit = start - size;
        Allocator.top = Heap.isStressed ? Stress.nextStart() : start;
        Allocator.limit = Allocator.top;
    }

    /** The bitmap takes a byte for each 32 that it covers, and the offsets take one for each 64. */
    static int tablesFor(int bytes) {
        return (bytes >> 6) * 3;
    }

    /** The highest address for objects that leaves room for their tables below the ceiling. */
    static int usableBelow(int ceiling) {
        return ceiling / 67 * 64 & -GRAIN;
    }

    static int memorySize() {
        if (memorySize == 0) {
            memorySize = Builtins.growMemory(0) * PAGE;
        }
        return memorySize;
    }

    /** Makes the memory reach up to this address, if the host allows it. */
    static boolean reach(int end) {
        int pages = (end - memorySize() + PAGE - 1) / PAGE;
        if (pages > 0) {
            if (Builtins.growMemory(pages) < 0) {
                return false;
            }
            memorySize += pages * PAGE;
        }
        return true;
    }
}
