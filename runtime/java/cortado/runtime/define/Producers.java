package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.define.Bytecode.Instruction;
import cortado.runtime.link.Cold;

/** Finds the instruction that has pushed each operand. Like HotSpot, it goes through the code once, in order. */
@Cold
final class Producers {
    private static final int UNKNOWN = -1;
    /** The most slots that all the states of a method may take. No compiler's output comes near it. */
    private static final long MAX_SLOTS = 1 << 22;

    /** What {@link #of} gives, for each instruction that has been reached. */
    private final long[][] states;

    Producers(Bytecode code) {
        states = new long[code.instructions.size()][];
        if ((long) states.length * code.slots > MAX_SLOTS) {
            return;
        }
        Frame state = new Frame(null, code.slots);
        for (int i = 0; i < code.handlers.length; i += Bytecode.HANDLER_SIZE) {
            merge(code.handlers[i + 2], state)[code.localSlots] = UNKNOWN;
        }
        for (int index = 0; index < states.length; index++) {
            Instruction instruction = code.at(index);
            if (instruction.slot < 0) {
                continue;
            }
            // Code that only a back edge leads to goes on from the code above it.
            long[] before = states[index] != null ? states[index] : merge(index, state);
            System.arraycopy(before, 0, state.numbers, 0, before.length);
            apply(instruction, index, state);
            for (int target : code.targetsOf(instruction)) {
                if (target > index) {
                    merge(target, state);
                }
            }
            if (instruction.fallsThrough() && index + 1 < states.length) {
                merge(index + 1, state);
            }
        }
    }

    /** Negative if paths disagree on the producer of an operand, or if a variable may have been stored to. */
    int of(int consumer, int slot) {
        return states[consumer] == null ? UNKNOWN : (int) states[consumer][slot];
    }

    /** Copies keep their producer, and so does the operand of a cast. */
    private static void apply(Instruction instruction, int index, Frame state) {
        if (instruction.isShuffle()) {
            state.shuffle(instruction.opcode, instruction.slot);
        } else if (instruction.opcode == ISTORE || instruction.opcode == ASTORE) {
            state.numbers[instruction.operand] = state.numbers[instruction.operand + instruction.popped - 1] = UNKNOWN;
        } else if (instruction.opcode != CHECKCAST && instruction.pushed > 0) {
            state.numbers[instruction.slot] = state.numbers[instruction.slot + instruction.pushed - 1] = index;
        }
    }

    private long[] merge(int index, Frame state) {
        long[] known = states[index] != null ? states[index] : state.numbers.clone();
        for (int slot = 0; slot < known.length; slot++) {
            known[slot] = known[slot] == state.numbers[slot] ? known[slot] : UNKNOWN;
        }
        return states[index] = known;
    }
}
