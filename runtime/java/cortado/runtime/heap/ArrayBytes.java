package cortado.runtime.heap;

import cortado.runtime.host.Memory;

/** Copies between the scratch space and an array of primitives, whose elements have {@code size} bytes each. */
final class ArrayBytes {
    private ArrayBytes() {}

    static void load(Object array, int from, int to, int size) {
        Builtins.copyMemory(addressOf(array, from, size), Memory.base(), (to - from) * size);
    }

    static void store(Object array, int from, int to, int size) {
        Builtins.copyMemory(Memory.base(), addressOf(array, from, size), (to - from) * size);
    }

    /** The elements follow the length, aligned to their size. */
    static int addressOf(Object array, int index, int size) {
        int first = Builtins.lengthOffset() + Integer.BYTES + size - 1 & -size;
        return Builtins.address(array) + first + index * size;
    }
}
