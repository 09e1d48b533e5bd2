package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.define.Bytecode.Instruction;
import cortado.runtime.link.Cold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Turns stack code into three-address {@link Code}, which takes about half as many instructions. A load is put off, so
 * that its user can read the variable itself, and a store becomes the result of the instruction before it.
 */
@Cold
final class Encoder {
    private final Bytecode bytecode;
    private final Code code = new Code();
    private final List<Invocation> invocations = new ArrayList<>();
    /** The loads that have been put off, by ascending slots. */
    private final List<Instruction> loads = new ArrayList<>();

    private int count;
    /** The slot of the last instruction's result, if that could go elsewhere. Otherwise negative. */
    private int lastResult = -1;
    private Instruction current;

    Encoder(Bytecode bytecode) {
        this.bytecode = bytecode;
        code.links = bytecode.method.owner.links;
        code.localSlots = bytecode.localSlots;
        code.slots = bytecode.slots + Code.SCRATCH_SLOTS;
        code.handlers = bytecode.handlers;
        code.switches = bytecode.switches.toArray(new int[0][]);
        code.attributes = bytecode.attributes;
        code.instructions = new long[bytecode.instructions.size()];
        code.offsets = new int[code.instructions.length];
    }

    Code encode() {
        int[] positions = new int[code.instructions.length + 1];
        for (int i = 0; i < code.instructions.length; i++) {
            current = bytecode.at(i);
            if (current.isTarget) {
                flushLoads();
                lastResult = -1;
            }
            positions[i] = count;
            if (current.slot >= 0) {
                encodeInstruction();
            }
        }
        positions[code.instructions.length] = count;
        code.instructions = Arrays.copyOf(code.instructions, count);
        code.offsets = Arrays.copyOf(code.offsets, count);
        code.invocations = invocations.toArray(new Invocation[0]);
        relocate(positions);
        return code;
    }

    private void encodeInstruction() {
        int opcode = current.opcode;
        if (opcode == ILOAD || opcode == ALOAD) {
            loads.add(current);
        } else if (opcode == ISTORE || opcode == ASTORE) {
            encodeStore(take(current.slot));
        } else if (opcode == NOP || constructsObject()) {
            take(current.slot);
        } else if (opcode == IINC) {
            flushLoads();
            emit(IINC, current.operand, current.operand, current.extra);
        } else if (current.isInvocation()) {
            flushLoads();
            emit(INVOKEVIRTUAL, current.slot, 0, invocations.size());
            invocations.add(new Invocation(code.links, opcode, current.operand));
        } else if (current.isShuffle() || opcode == MULTIANEWARRAY) {
            flushLoads();
            emit(opcode, current.slot, current.extra, current.operand);
        } else {
            encodeOperation(opcode, current.slot);
        }
    }

    /** {@code Object}'s constructor does nothing, and even the placeholder of its instance is as good as one. */
    private boolean constructsObject() {
        ConstantPool pool = code.links.pool;
        return current.opcode == INVOKESPECIAL
                && current.popped == 1
                && pool.name(current.operand).equals(Member.CONSTRUCTOR)
                && pool.className(pool.first(current.operand)).equals("java/lang/Object");
    }

    private void encodeStore(int source) {
        if (source == lastResult && loads.isEmpty()) {
            code.setResult(count - 1, current.operand);
            lastResult = -1;
        } else {
            flushLoads();
            emit(current.opcode == ISTORE ? ILOAD : ALOAD, current.operand, source, 0);
        }
    }

    private void encodeOperation(int opcode, int slot) {
        boolean startsWide = current.popped > 2 && !current.isArrayStore() && opcode != PUTFIELD;
        int third = current.isArrayStore() ? take(slot + 2) : 0;
        int second = take(slot + (startsWide ? 2 : 1));
        int first = take(slot);
        if (current.isBranch() || !current.fallsThrough()) {
            flushLoads();
        }
        if (current.isBranch()) {
            emit(opcode, current.operand, first, second);
        } else if (current.isArrayStore()) {
            emit(opcode, third, first, second);
        } else if (current.pushed == 0) {
            emit(opcode, second, first, current.operand);
        } else {
            encodeComputation(opcode, first, second);
            lastResult = slot;
        }
    }

    private void encodeComputation(int opcode, int first, int second) {
        long last = second == lastResult ? code.instructions[count - 1] : 0;
        if ((opcode == IADD || opcode == ISUB) && Code.opcode(last) == CONSTANT && Code.left(last) == 0) {
            count--;
            emit(IINC, current.slot, first, opcode == IADD ? Code.right(last) : -Code.right(last));
        } else {
            int left = opcode == CONSTANT ? current.extra : first;
            emit(opcode, current.slot, left, current.popped > 1 ? second : current.operand);
        }
    }

    /** Pops the stack down to a slot, and gives the slot that really has its value. */
    private int take(int slot) {
        int source = slot;
        while (!loads.isEmpty() && loads.get(loads.size() - 1).slot >= slot) {
            Instruction load = loads.remove(loads.size() - 1);
            source = load.slot == slot ? load.operand : slot;
        }
        return source;
    }

    private void flushLoads() {
        for (Instruction load : loads) {
            emit(load.opcode, load.slot, load.operand, 0);
        }
        loads.clear();
    }

    private void emit(int opcode, int result, int left, int right) {
        code.offsets[count] = current.offset;
        code.instructions[count++] = Code.instruction(opcode, result, left, right);
        lastResult = -1;
    }

    /** Turns the indices of the bytecode's instructions into positions in the code. */
    private void relocate(int[] positions) {
        for (int i = 0; i < count; i++) {
            if (Opcodes.isBranch(Code.opcode(code.instructions[i]))) {
                code.setResult(i, positions[Code.result(code.instructions[i])]);
            }
        }
        for (int[] table : code.switches) {
            for (int i = 0; i < table.length; i += 2) {
                table[i] = positions[table[i]];
            }
        }
        for (int i = 0; i < code.handlers.length; i++) {
            if (i % Bytecode.HANDLER_SIZE < Bytecode.HANDLER_SIZE - 1) {
                code.handlers[i] = positions[code.handlers[i]];
            }
        }
    }
}
