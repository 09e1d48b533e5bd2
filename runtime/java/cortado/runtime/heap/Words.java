package cortado.runtime.heap;

import cortado.runtime.link.Inline;
import cortado.runtime.link.Intrinsic;

/** Plain access to memory. */
@Inline
final class Words {
    private Words() {}

    @Intrinsic("loadByte")
    static native byte getByte(int address);

    @Intrinsic("loadInt")
    static native int get(int address);

    @Intrinsic("loadLong")
    static native long getLong(int address);

    @Intrinsic("storeByte")
    static native void putByte(int address, byte value);

    @Intrinsic("storeInt")
    static native void put(int address, int value);

    @Intrinsic("storeLong")
    static native void putLong(int address, long value);

    /** Where the runtime's scratch space starts. */
    @Intrinsic("memoryBase")
    static native int scratch();

    /** Copies an object, which may overlap its copy if that is lower. Most are too small to be worth a call. */
    static void move(int target, int source, int size) {
        if (size > 128) {
            Builtins.copyMemory(target, source, size);
            return;
        }
        int offset = 0;
        do {
            putLong(target + offset, getLong(source + offset));
            offset += 8;
        } while (offset < size);
    }
}
