package cortado.runtime.host;

import cortado.runtime.Target;

/** Hands out linear memory for good. It lies above the scratch space, which can then grow only so far. */
public final class Regions {
    /** Pages that are never touched cost nothing. */
    private static final int ROOM_FOR_SCRATCH = 16 << 20;
    private static final int ALIGNMENT = 16;

    /** Where the first region starts, and where the next will; zero while there is none. */
    private static int first;
    private static int next;

    private Regions() {}

    public static int allocate(int size) {
        if (size < 0) {
            throw new IllegalArgumentException("a negative size");
        }
        // The scratch space of a component never grows.
        int room = Target.isComponent ? 0 : ROOM_FOR_SCRATCH;
        int start = next != 0 ? next : Math.max(Memory.size(), Memory.base() + room & -ALIGNMENT);
        int end = start + size + ALIGNMENT - 1 & -ALIGNMENT;
        if (end < start) {
            throw new OutOfMemoryError("linear memory");
        }
        Memory.ensure(end);
        first = first != 0 ? first : start;
        next = end;
        return start;
    }

    /** Where the regions start, or would start in a component that has none yet. */
    static int bottom() {
        return first != 0 ? first : Memory.size();
    }

    /** Whether the scratch space may reach up to this address. */
    static boolean startAbove(int address) {
        return first == 0 || address <= first;
    }
}
