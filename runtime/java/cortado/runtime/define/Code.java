package cortado.runtime.define;

import cortado.runtime.link.Cold;

/**
 * The code of a method, with one long for each instruction: an opcode, and three slots of the frame. A branch has its
 * target in place of the result, a store has its value there, and a call its first argument. The right operand may
 * also be a small number, or an index.
 */
final class Code {
    /** The slots at a frame's end, for the operands of a {@link Variable}. */
    static final int SCRATCH_SLOTS = 2;

    private static final int SLOT_BITS = 18;
    private static final int SLOT_MASK = (1 << SLOT_BITS) - 1;
    private static final int RESULT_SHIFT = 8;
    private static final int LEFT_SHIFT = RESULT_SHIFT + SLOT_BITS;
    private static final int RIGHT_SHIFT = LEFT_SHIFT + SLOT_BITS;

    Links links;
    long[] instructions;
    int localSlots;
    int slots;
    // Both as in the bytecode, but with positions in this code.
    int[] handlers;
    int[][] switches;
    /** One for each instruction that invokes. */
    Invocation[] invocations;
    /** Each instruction's offset in the bytecode. */
    int[] offsets;
    Attributes attributes;

    static long instruction(int opcode, int result, int left, int right) {
        return (long) right << RIGHT_SHIFT | (long) left << LEFT_SHIFT | result << RESULT_SHIFT | opcode;
    }

    static int opcode(long instruction) {
        return (int) instruction & 0xff;
    }

    static int result(long instruction) {
        return (int) instruction >>> RESULT_SHIFT & SLOT_MASK;
    }

    static int left(long instruction) {
        return (int) (instruction >>> LEFT_SHIFT) & SLOT_MASK;
    }

    static int right(long instruction) {
        return (int) (instruction >> RIGHT_SHIFT);
    }

    @Cold
    void setResult(int position, int result) {
        long old = instructions[position];
        instructions[position] = instruction(opcode(old), result, left(old), right(old));
    }

    /** Replaces an instruction by a faster one that does the same. */
    @Cold
    void quicken(int position, int opcode, int right) {
        long old = instructions[position];
        instructions[position] = instruction(opcode, result(old), left(old), right);
    }

    /** Unverified code may offer anything as one. */
    int returnAddress(Object value) {
        if (value instanceof Integer position && position >= 0 && position < instructions.length) {
            return position;
        }
        throw new VerifyError("Bad return address");
    }

    int switchTarget(int number, int key) {
        int[] table = switches[number];
        int low = 0;
        int high = table.length / 2 - 1;
        // Dense keys need no search.
        int middle = high < 0 ? 0 : (int) Math.max(0, Math.min(high, (long) key - table[1]));
        for (; low <= high; middle = low + high >>> 1) {
            int other = table[2 * middle + 1];
            if (other == key) {
                return table[2 * middle + 2];
            } else if (other < key) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return table[0];
    }

    /** Negative if it is not known. */
    @Cold
    int lineAt(int offset) {
        Input table = attributes.table("LineNumberTable");
        int line = -1;
        for (int left = table.u2(), best = -1; left > 0; left--) {
            int start = table.u2();
            int number = table.u2();
            if (start <= offset && start > best) {
                best = start;
                line = number;
            }
        }
        return line;
    }
}
