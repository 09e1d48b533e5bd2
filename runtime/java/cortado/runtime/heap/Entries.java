package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.util.References;

/** What compiled code calls. The linker's {@code boundary/collector.rs} lists these methods. */
final class Entries {
    private Entries() {}

    static int newObject(int number) {
        int object = Allocator.allocate(Types.fixedSize(Types.row(number)));
        Memory.putInt(object, number);
        return object;
    }

    static int newArray(int number, int length) {
        int row = Types.row(number);
        long size = Types.fixedSize(row) + ((length & 0xffff_ffffL) << Types.shift(row)) + 7 & -8;
        if (size >= Heap.limit) {
            throw Allocator.EXHAUSTED;
        }
        int array = Allocator.allocate((int) size);
        Memory.putInt(array, number);
        Memory.putInt(array + Builtins.lengthOffset(), length);
        return array;
    }

    static int allocate(int size) {
        return Allocator.allocate(size);
    }

    /** The copy does not get the fields of {@code Object}. */
    static int copyObject(Object original) {
        int size = Types.sizeOf(Builtins.address(original));
        // The fast path of the allocator, which saves small objects a call.
        int copy = Allocator.top;
        if (size <= Allocator.limit - copy) {
            Allocator.top = copy + size;
        } else {
            copy = Builtins.allocate(size);
        }
        Words.move(copy, Builtins.address(original), size);
        for (int offset = 4; offset < Builtins.lengthOffset(); offset += 4) {
            Memory.putInt(copy + offset, 0);
        }
        if (copy < Spaces.young) {
            Tracer.trace(Tracer.RECORD, copy, copy + size);
        }
        return copy;
    }

    /** The write barrier. The back end inlines it, so it must use no builtin. */
    static void recordStore(int slot, int value) {
        int young = Spaces.young;
        if (slot < young && value >= young) {
            Bitmap.set(slot);
        }
    }

    /** The barrier for elements that were copied or filled. */
    static void recordRange(int start, int bytes) {
        int young = Spaces.young;
        if (start < young) {
            for (int slot = start; slot < start + bytes; slot += 4) {
                if (Memory.getInt(slot) >= young) {
                    Bitmap.set(slot);
                }
            }
        }
    }

    /** Repeats the lowest {@code width} bytes of {@code bits}. */
    static void fill(int start, int bytes, long bits, int width) {
        for (int filled = 8 * width; filled < Long.SIZE; filled *= 2) {
            bits = bits << filled | bits & (1L << filled) - 1;
        }
        int offset = 0;
        for (; offset + 8 <= bytes; offset += 8) {
            Memory.putLong(start + offset, bits);
        }
        for (; offset < bytes; offset++, bits >>= 8) {
            Memory.putByte(start + offset, (byte) bits);
        }
    }

    static int growBelow(int pages) {
        return LowMemory.grow(pages);
    }

    static void collect() {
        Collector.collect(0, true);
    }

    static void clear(Object reference) {
        References.clearUnreachable(reference);
    }

    static int usedBytes() {
        return Spaces.oldTop - Spaces.base + Allocator.top - Spaces.young;
    }

    static int totalBytes() {
        return Spaces.youngEnd - Spaces.base;
    }
}
