package cortado.runtime.host;

import cortado.runtime.link.Inline;
import cortado.runtime.link.RunTimeOnly;

/**
 * The memory outside the Java heap that {@code Unsafe} hands out, in linear memory. Sizes are rounded up to one of four
 * steps between powers of two, and each size has a list of the blocks that were freed.
 */
public final class NativeMemory {
    /** Before each block lie its size class and, while it is free, the next free block. */
    private static final int HEADER = 16;
    private static final int SMALLEST = 64;
    private static final int CLASSES = 4 * 25;

    /** Null until a block is made, so that other programs link none of this. */
    private static int[] freeBlocks;

    private NativeMemory() {}

    @Inline
    public static boolean isInUse() {
        return freeBlocks != null;
    }

    private static long capacity(int sizeClass) {
        return (long) (SMALLEST + SMALLEST / 4 * (sizeClass & 3)) << (sizeClass >> 2);
    }

    /** Gives zero if there is no room. */
    @RunTimeOnly
    public static long allocate(long size) {
        freeBlocks = freeBlocks == null ? new int[CLASSES] : freeBlocks;
        int sizeClass = 0;
        while (sizeClass < CLASSES && capacity(sizeClass) < size) {
            sizeClass++;
        }
        if (sizeClass == CLASSES) {
            return 0;
        }
        int block = freeBlocks[sizeClass];
        if (block != 0) {
            freeBlocks[sizeClass] = Memory.getInt(block + 4);
        } else {
            block = Regions.allocate(HEADER + (int) capacity(sizeClass));
            Memory.putInt(block, sizeClass);
        }
        return block + HEADER;
    }

    public static void free(long address) {
        SharedMappings.freeing((int) address);
        int block = (int) address - HEADER;
        Memory.putInt(block + 4, freeBlocks[Memory.getInt(block)]);
        freeBlocks[Memory.getInt(block)] = block;
    }

    public static long reallocate(long address, long size) {
        long capacity = capacity(Memory.getInt((int) address - HEADER));
        if (size <= capacity) {
            return address;
        }
        long moved = allocate(size);
        if (moved != 0) {
            for (int i = 0; i < capacity; i += 8) {
                Memory.putLong((int) moved + i, Memory.getLong((int) address + i));
            }
            free(address);
        }
        return moved;
    }

    /** Gives {@code size} bytes in the low bits. */
    @Inline
    public static long load(long address, int size) {
        int at = (int) address;
        if (size >= 4) {
            return size == 8 ? Memory.getLong(at) : Memory.getInt(at);
        }
        return size == 1 ? Memory.getByte(at) : Memory.getByte(at) & 0xff | Memory.getByte(at + 1) << 8;
    }

    @Inline
    public static void store(long address, int size, long bits) {
        int at = (int) address;
        if (size == 8) {
            Memory.putLong(at, bits);
        } else if (size == 4) {
            Memory.putInt(at, (int) bits);
        } else {
            Memory.putByte(at, (byte) bits);
            if (size == 2) {
                Memory.putByte(at + 1, (byte) (bits >> 8));
            }
        }
        SharedMappings.stored(at, size);
    }

    public static byte[] read(long address, int length) {
        byte[] bytes = new byte[length];
        Memory.read((int) address, bytes, 0, length);
        return bytes;
    }

    public static void write(long address, byte[] bytes, int length) {
        Memory.write((int) address, bytes, 0, length);
        SharedMappings.stored((int) address, length);
    }
}
