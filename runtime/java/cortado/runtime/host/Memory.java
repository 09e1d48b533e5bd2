package cortado.runtime.host;

import cortado.runtime.Elements;
import cortado.runtime.link.Intrinsic;

/** Plain access to linear memory, which carries data to and from the host and may hold the heap. */
public final class Memory {
    /** The bytes from {@link #base} on that exist from the start. */
    public static final int SCRATCH = 16 * 1024;

    private static final int PAGE = 64 * 1024;

    private Memory() {}

    /** The start of the scratch space, a multiple of 8. Nothing there outlives one call of {@link Host}. */
    @Intrinsic("memoryBase")
    public static native int base();

    static void ensureScratch(int size) {
        if (!Regions.startAbove(base() + size)) {
            throw new OutOfMemoryError("linear memory");
        }
        ensure(base() + size);
    }

    static int size() {
        return grow(0) * PAGE;
    }

    /** Makes the memory reach up to this address. */
    static void ensure(int end) {
        int missing = (end - 1) / PAGE + 1 - grow(0);
        if (missing > 0 && grow(missing) < 0) {
            throw new OutOfMemoryError("linear memory");
        }
    }

    @Intrinsic("growMemory")
    private static native int grow(int pages);

    @Intrinsic("loadByte")
    public static native byte getByte(int address);

    @Intrinsic("loadInt")
    public static native int getInt(int address);

    @Intrinsic("loadLong")
    public static native long getLong(int address);

    @Intrinsic("storeByte")
    public static native void putByte(int address, byte value);

    @Intrinsic("storeInt")
    public static native void putInt(int address, int value);

    @Intrinsic("storeLong")
    public static native void putLong(int address, long value);

    /** Fills an array from the module's packed data, through scratch memory. */
    public static void readPacked(int offset, byte[] bytes) {
        for (int done = 0; done < bytes.length; done += SCRATCH) {
            int count = Math.min(bytes.length - done, SCRATCH);
            copyPacked(base(), offset + done, count);
            read(base(), bytes, done, count);
        }
    }

    @Intrinsic("copyPacked")
    private static native void copyPacked(int address, int offset, int length);

    /** The ranges must not overlap. */
    static void copy(int target, int source, int length) {
        int done = 0;
        for (; done + Long.BYTES <= length; done += Long.BYTES) {
            putLong(target + done, getLong(source + done));
        }
        for (; done < length; done++) {
            putByte(target + done, getByte(source + done));
        }
    }

    /** The range must lie within the array. */
    public static void write(int address, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            putByte(address + i, Elements.get(bytes, offset + i));
        }
    }

    public static void read(int address, byte[] bytes, int offset, int length) {
        for (int i = 0; i < length; i++) {
            bytes[offset + i] = getByte(address + i);
        }
    }
}
