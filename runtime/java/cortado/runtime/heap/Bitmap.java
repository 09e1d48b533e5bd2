package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Inline;

/**
 * A bit for each word below the nursery. Between collections, those that are set are the remembered set: the slots that
 * may point into the nursery. During a full collection they are the words of the live objects.
 */
final class Bitmap {
    /** The bytes that one long of the bitmap covers. */
    static final int BLOCK = 256;

    private Bitmap() {}

    @Inline
    static void set(int address) {
        int place = Spaces.youngEnd + (address >>> 5);
        Memory.putByte(place, (byte) (Memory.getByte(place) | 1 << (address >>> 2 & 7)));
    }

    @Inline
    static boolean isSet(int address) {
        return (Memory.getLong(placeOf(address)) >>> (address >>> 2) & 1) != 0;
    }

    /** The address of the long with the bits of this address's block. */
    @Inline
    static int placeOf(int address) {
        return Spaces.youngEnd + (address >>> 8 << 3);
    }

    /** Sets the bits from {@code start} up to {@code end}, which is above it. */
    @Inline
    static void set(int start, int end) {
        int place = placeOf(start);
        long bits = -1L << (start >>> 2);
        for (int last = placeOf(end - 4); place < last; place += 8, bits = -1) {
            Memory.putLong(place, Memory.getLong(place) | bits);
        }
        Memory.putLong(place, Memory.getLong(place) | bits & -1L >>> -(end >>> 2));
    }

    /** The first address from {@code start} on whose bit is set, or one that is not below {@code end}. */
    @Inline
    static int next(int start, int end) {
        while (start < end) {
            long bits = Memory.getLong(placeOf(start)) >>> (start >>> 2);
            if (bits != 0) {
                return start + (Long.numberOfTrailingZeros(bits) << 2);
            }
            start = start + BLOCK & -BLOCK;
        }
        return start;
    }

    /** Clears whole blocks. */
    static void clear(int start, int end) {
        Builtins.fillMemory(placeOf(start), 0, placeOf(end + BLOCK - 1) - placeOf(start));
    }
}
