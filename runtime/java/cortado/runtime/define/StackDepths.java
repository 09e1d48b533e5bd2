package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.define.Bytecode.Instruction;
import cortado.runtime.link.Cold;

/** Finds the depth of the operand stack before each instruction, which must be the same on all paths (JVMS 4.9.2). */
@Cold
final class StackDepths {
    private final Bytecode code;
    private final int[] work;
    private int workCount;

    /** Each {@code jsr} whose next instruction waits until the subroutine has been followed. */
    private final int[] calls;
    private int callCount;
    /** For each instruction, the start of the subroutine that has reached it first, or zero. */
    private final int[] subroutines;
    /** A {@code ret} for each such start. */
    private final Instruction[] returns;

    StackDepths(Bytecode code) {
        this.code = code;
        work = new int[code.instructions.size()];
        calls = work.clone();
        subroutines = work.clone();
        returns = new Instruction[work.length];
    }

    /** Gives each instruction that can run its slot, and marks the targets. */
    void assignSlots() {
        for (int i = 0; i < code.handlers.length; i += Bytecode.HANDLER_SIZE) {
            reach(code.handlers[i + 2], code.localSlots + 1, 0).isTarget = true;
        }
        reach(0, code.localSlots, 0);
        while (workCount > 0 || callCount > 0) {
            if (workCount > 0) {
                reachSuccessors(work[--workCount]);
            } else {
                reachAfterCall(calls[--callCount]);
            }
        }
    }

    private void reachSuccessors(int index) {
        Instruction instruction = code.at(index);
        int top = instruction.slot + instruction.pushed;
        for (int target : code.targetsOf(instruction)) {
            reach(target, top, instruction.opcode == JSR ? target : subroutines[index]).isTarget = true;
        }
        if (instruction.opcode == JSR) {
            calls[callCount++] = index;
        } else if (instruction.opcode == RET) {
            returns[subroutines[index]] = instruction;
        } else if (instruction.fallsThrough()) {
            reach(index + 1, top, subroutines[index]);
        }
    }

    /** If no return of the subroutine is known, it never returns or does so from a handler. */
    private void reachAfterCall(int index) {
        Instruction last = returns[code.at(index).operand];
        if (last != null || index + 1 < work.length && code.at(index + 1).slot < 0) {
            reach(index + 1, (last != null ? last : code.at(index)).slot, subroutines[index]).isTarget = true;
        }
    }

    private Instruction reach(int index, int top, int subroutine) {
        code.require(index < work.length, "Control flow falls through code end");
        code.require(top <= code.slots, "Operand stack overflow");
        Instruction instruction = code.at(index);
        int slot = top - instruction.popped;
        code.require(slot >= code.localSlots, "Operand stack underflow");
        if (instruction.slot < 0) {
            instruction.slot = slot;
            subroutines[index] = subroutine;
            work[workCount++] = index;
        }
        code.require(instruction.slot == slot, "Inconsistent stack height");
        return instruction;
    }
}
