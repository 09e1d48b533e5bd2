package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Inline;

/**
 * The second half of a full collection, which slides the marked objects together, in their order.
 *
 * <p>An object's new address is that of the first live word of its block, from a table, plus the live words before it
 * in the block. So one pass both updates and moves (Kermany and Petrank, "The Compressor", PLDI 2006).
 */
final class Compactor {
    private Compactor() {}

    /** Leaves the bitmap clear, and the references as they must be once all objects have moved up by {@code shift}. */
    static void compact(int shift) {
        int end = Spaces.oldTop;
        int address = Spaces.base + shift;
        for (int block = Spaces.base; block < end; block += Bitmap.BLOCK) {
            Memory.putInt(offsetOf(block), address);
            address += Long.bitCount(Memory.getLong(Bitmap.placeOf(block))) << 2;
        }
        Tracer.traceRoots(Tracer.UPDATE);
        Tracer.trace(Tracer.UPDATE, Builtins.objects(), Builtins.mutableEnd());
        int target = Spaces.base;
        for (int object = target; (object = Bitmap.next(object, end)) < end; ) {
            int size = Types.sizeOf(object);
            Tracer.traceObject(Tracer.UPDATE, object);
            if (target != object) {
                Words.move(target, object, size);
            }
            object += size;
            target += size;
        }
        Bitmap.clear(Spaces.base, end);
        Spaces.oldTop = target;
    }

    @Inline
    static int forward(int object) {
        long before = Memory.getLong(Bitmap.placeOf(object)) & (1L << (object >>> 2)) - 1;
        return Memory.getInt(offsetOf(object)) + (Long.bitCount(before) << 2);
    }

    @Inline
    private static int offsetOf(int address) {
        return Bitmap.placeOf(Spaces.young) + (address >>> 8 << 2);
    }
}
