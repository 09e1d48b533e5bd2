package cortado.runtime.internal;

import cortado.runtime.host.NativeMemory;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.util.References;

/** Memory outside the heap, as {@code Unsafe} and direct buffers get it. */
final class OffHeap {
    private OffHeap() {}

    @Patch("jdk/internal/misc/Unsafe")
    static final class AllocationPatch {
        @Replace
        private long allocateMemory0(long size) {
            return NativeMemory.allocate(size);
        }

        @Replace
        private long reallocateMemory0(long address, long size) {
            return NativeMemory.reallocate(address, size);
        }

        @Replace
        private void freeMemory0(long address) {
            NativeMemory.free(address);
        }
    }

    /** The JDK counts direct memory in order to wait for the collector. */
    @Patch("java/nio/Bits")
    static final class BitsPatch {
        @Replace
        static void reserveMemory(long size, long capacity) {
            References.chargeFor(size);
        }

        @Replace
        static void unreserveMemory(long size, long capacity) {}
    }
}
