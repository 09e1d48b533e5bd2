package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.link.Cold;
import java.util.ArrayList;
import java.util.List;

/** A method's instructions, as the {@link Decoder} has read them. They go by their indices, also in branches. */
@Cold
final class Bytecode {
    /** The ints for each handler: its range of instructions, its first instruction, and a class's index or zero. */
    static final int HANDLER_SIZE = 4;

    final DefinedMethod method;
    int localSlots;
    int slots;
    int[] handlers;
    /** Each has the default target, and then pairs of a key and a target, by ascending keys. */
    final List<int[]> switches = new ArrayList<>();
    final List<Instruction> instructions = new ArrayList<>();
    Attributes attributes;

    static final class Instruction {
        int offset;
        int opcode;
        int operand;
        /** An increment, a constant's shift, or a count of dimensions. */
        int extra;
        int popped;
        int pushed;
        /** That of its first operand, or else of its result. Negative if no path reaches it. */
        int slot = -1;
        /** Whether a jump or an exception can lead here. */
        boolean isTarget;

        boolean isBranch() {
            return Opcodes.isBranch(opcode);
        }

        boolean isInvocation() {
            return opcode >= INVOKEVIRTUAL && opcode <= INVOKEDYNAMIC;
        }

        boolean isShuffle() {
            return opcode >= DUP && opcode <= SWAP;
        }

        boolean isArrayStore() {
            return opcode >= IASTORE && opcode <= SASTORE;
        }

        /** Whether the next instruction may follow, if only after a subroutine. */
        boolean fallsThrough() {
            return opcode != GOTO && opcode != ATHROW && (opcode < RET || opcode > RETURN);
        }
    }

    Bytecode(DefinedMethod method) {
        this.method = method;
    }

    Instruction at(int index) {
        return instructions.get(index);
    }

    int[] targetsOf(Instruction instruction) {
        if (instruction.opcode != LOOKUPSWITCH) {
            return instruction.isBranch() ? new int[] {instruction.operand} : new int[0];
        }
        int[] table = switches.get(instruction.operand);
        int[] targets = new int[table.length / 2 + 1];
        for (int i = 0; i < targets.length; i++) {
            targets[i] = table[2 * i];
        }
        return targets;
    }

    void require(boolean condition, String problem) {
        if (!condition) {
            throw new VerifyError(problem + " in " + method.describe());
        }
    }
}
