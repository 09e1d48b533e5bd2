package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.define.Bytecode.Instruction;
import cortado.runtime.link.Cold;

/** Reads a method's {@link Bytecode}, with one form for each operation, and checks its static constraints. */
@Cold
final class Decoder {
    private static final int MAX_LENGTH = 65535;

    // By opcode, in the families of JVMS 7, the slots that it pops and pushes. Zero where a descriptor decides.
    private static final String POPS =
            "000000000000000000000" // constants
            + "000000000000000000000000022222222" // loads
            + "121211111222211112222111134343333" // stores
            + "121232342" // stack
            + "2424242424242424242412122323232424240" // arithmetic
            + "111222111222111" // conversions
            + "4224411111122222222" // comparisons
            + "00011121210" // control
            + "000000000011111111" // references
            + "001100"; // extended
    private static final String PUSHES =
            "011111111221112211112" // constants
            + "121211111222211112222111112121111" // loads
            + "000000000000000000000000000000000" // stores
            + "002344562" // stack
            + "1212121212121212121212121212121212120" // arithmetic
            + "212112122121111" // conversions
            + "1111100000000000000" // comparisons
            + "01000000000" // control
            + "000000000111101100" // references
            + "010001"; // extended

    private final Bytecode code;
    private final ConstantPool pool;
    private final Input input;
    /** For each offset, one more than the index of the instruction that starts there, or zero. */
    private final int[] starts;

    private Instruction current;

    Decoder(DefinedMethod method) {
        code = new Bytecode(method);
        pool = method.owner.links.pool;
        Input attribute = method.attributes().input("Code");
        int stackSlots = attribute.u2();
        code.localSlots = attribute.u2();
        code.slots = code.localSlots + stackSlots;
        byte[] bytes = attribute.bytes(attribute.s4());
        code.handlers = new int[Bytecode.HANDLER_SIZE * attribute.u2()];
        for (int i = 0; i < code.handlers.length; i++) {
            code.handlers[i] = attribute.u2();
        }
        code.attributes = new Attributes(attribute, pool);
        Input lines = code.attributes.table("LineNumberTable");
        lines.require(4 * lines.u2());
        if (bytes.length == 0 || bytes.length > MAX_LENGTH || method.argumentSlots > code.localSlots) {
            throw new ClassFormatError("Invalid Code attribute of " + method.describe());
        }
        input = new Input(bytes);
        starts = new int[bytes.length + 1];
    }

    Bytecode decode() {
        while (!input.isAtEnd()) {
            current = new Instruction();
            current.offset = input.position();
            code.instructions.add(current);
            starts[current.offset] = code.instructions.size();
            decodeInstruction();
        }
        starts[input.position()] = code.instructions.size() + 1;
        resolveTargets();
        new StackDepths(code).assignSlots();
        return code;
    }

    private void decodeInstruction() {
        int opcode = input.u1();
        boolean isWide = opcode == WIDE;
        opcode = isWide ? input.u1() : opcode;
        boolean takesLocal = opcode >= ILOAD && opcode <= ALOAD || opcode >= ISTORE && opcode <= ASTORE
                || opcode == IINC || opcode == RET;
        code.require(opcode <= JSR_W && (takesLocal || !isWide), "Bad instruction");
        current.opcode = opcode;
        setEffect(POPS.charAt(opcode) - '0', PUSHES.charAt(opcode) - '0');
        if (takesLocal) {
            decodeLocal(opcode, isWide ? input.u2() : input.u1(), isWide);
        } else if (opcode >= ILOAD_0 && opcode < IALOAD) {
            decodeLocal(ILOAD + (opcode - ILOAD_0) / 4, (opcode - ILOAD_0) % 4, false);
        } else if (opcode >= ISTORE_0 && opcode < IASTORE) {
            decodeLocal(ISTORE + (opcode - ISTORE_0) / 4, (opcode - ISTORE_0) % 4, false);
        } else if (opcode > ACONST_NULL && opcode <= LDC2_W) {
            decodeConstant(opcode);
        } else if (current.isBranch()) {
            current.operand = current.offset + (short) input.u2();
        } else if (opcode >= GETSTATIC && opcode <= PUTFIELD) {
            decodeFieldAccess(opcode);
        } else if (current.isInvocation()) {
            decodeInvocation(opcode);
        } else {
            decodeOther(opcode);
        }
    }

    private void decodeLocal(int opcode, int local, boolean isWide) {
        int width = Math.max(1, current.popped + current.pushed);
        code.require(local + width <= code.localSlots, "Illegal local variable number");
        set(opcode < ALOAD ? ILOAD : opcode >= ISTORE && opcode < ASTORE ? ISTORE : opcode, local);
        if (opcode == IINC) {
            current.extra = isWide ? (short) input.u2() : (byte) input.u1();
        }
    }

    private void decodeConstant(int opcode) {
        if (opcode < FCONST_0) {
            set(CONSTANT, opcode - (opcode < LCONST_0 ? ICONST_0 : LCONST_0));
        } else if (opcode < DCONST_0) {
            current.extra = Float.SIZE - Short.SIZE;
            set(CONSTANT, Float.floatToRawIntBits(opcode - FCONST_0) >> current.extra);
        } else if (opcode < BIPUSH) {
            current.extra = Double.SIZE - Short.SIZE;
            set(CONSTANT, (int) (Double.doubleToRawLongBits(opcode - DCONST_0) >> current.extra));
        } else if (opcode < LDC) {
            set(CONSTANT, opcode == BIPUSH ? (byte) input.u1() : (short) input.u2());
        } else {
            int index = opcode == LDC ? input.u1() : input.u2();
            char kind = pool.kindOf(index);
            code.require(Descriptors.slotsOf(kind) == current.pushed, "Illegal type at constant pool entry");
            set(kind == 'L' || pool.tag(index) == ConstantPool.DYNAMIC ? LDC : POOL_NUMBER, index);
        }
    }

    private void decodeFieldAccess(int opcode) {
        current.operand = constant(ConstantPool.FIELD);
        int value = Descriptors.slotsOf(Descriptors.kindOf(pool.descriptor(current.operand)));
        int object = opcode >= GETFIELD ? 1 : 0;
        boolean isGet = opcode == GETSTATIC || opcode == GETFIELD;
        setEffect(isGet ? object : object + value, isGet ? value : 0);
    }

    private void decodeInvocation(int opcode) {
        int index = current.operand = input.u2();
        int tag = pool.tag(index);
        boolean fits = switch (opcode) {
            case INVOKEVIRTUAL -> tag == ConstantPool.METHOD;
            case INVOKEINTERFACE -> tag == ConstantPool.INTERFACE_METHOD;
            case INVOKEDYNAMIC -> tag == ConstantPool.CALL_SITE;
            default -> tag == ConstantPool.METHOD || tag == ConstantPool.INTERFACE_METHOD;
        };
        code.require(fits && (opcode == INVOKESPECIAL || !pool.name(index).startsWith("<")), "Illegal call");
        input.skip(opcode >= INVOKEINTERFACE ? 2 : 0);
        String kinds = Descriptors.kindsOf(pool.descriptor(index));
        int receiver = opcode == INVOKESTATIC || opcode == INVOKEDYNAMIC ? 0 : 1;
        setEffect(receiver + Descriptors.argumentSlots(kinds), Descriptors.slotsOf(kinds.charAt(kinds.length() - 1)));
    }

    private void decodeOther(int opcode) {
        switch (opcode) {
            case POP, POP2 -> set(NOP, 0);
            case GOTO_W, JSR_W -> set(opcode == GOTO_W ? GOTO : JSR, current.offset + input.s4());
            case TABLESWITCH, LOOKUPSWITCH -> decodeSwitch(opcode == TABLESWITCH);
            case NEW, ANEWARRAY, CHECKCAST, INSTANCEOF -> set(opcode, constant(ConstantPool.CLASS));
            case NEWARRAY -> {
                current.operand = input.u1();
                code.require(ArrayOperations.isPrimitiveType(current.operand), "Illegal primitive array type");
            }
            case MULTIANEWARRAY -> {
                current.operand = constant(ConstantPool.CLASS);
                current.popped = current.extra = input.u1();
                int most = pool.className(current.operand).lastIndexOf('[') + 1;
                code.require(current.extra > 0 && current.extra <= most, "Illegal dimension");
            }
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN -> {
                char kind = code.method.resultKind();
                code.require(opcode - IRETURN == "JFDLV".indexOf(kind) + 1, "Wrong return type");
                set(RETURN, kind);
            }
            default -> {}
        }
    }

    private void decodeSwitch(boolean isDense) {
        input.skip(-input.position() & 3);
        int fallback = current.offset + input.s4();
        int low = isDense ? input.s4() : 0;
        long size = isDense ? (long) input.s4() - low + 1 : input.s4();
        input.require(4 * size);
        int[] table = new int[2 * (int) size + 1];
        table[0] = fallback;
        for (int i = 1; i < table.length; i += 2) {
            table[i] = isDense ? low + i / 2 : input.s4();
            table[i + 1] = current.offset + input.s4();
            code.require(i == 1 || table[i - 2] < table[i], "Bad lookupswitch instruction");
        }
        set(LOOKUPSWITCH, code.switches.size());
        code.switches.add(table);
    }

    /** Turns offsets into the indices of instructions. */
    private void resolveTargets() {
        for (Instruction instruction : code.instructions) {
            if (instruction.isBranch()) {
                instruction.operand = instructionAt(instruction.operand);
            }
        }
        for (int[] table : code.switches) {
            for (int i = 0; i < table.length; i += 2) {
                table[i] = instructionAt(table[i]);
            }
        }
        for (int i = 0; i < code.handlers.length; i++) {
            if (i % Bytecode.HANDLER_SIZE < Bytecode.HANDLER_SIZE - 1) {
                code.handlers[i] = instructionAt(code.handlers[i]);
            } else if (code.handlers[i] != 0) {
                pool.require(code.handlers[i], ConstantPool.CLASS);
            }
        }
    }

    private int instructionAt(int offset) {
        code.require(offset >= 0 && offset < starts.length && starts[offset] > 0, "Illegal target of jump or branch");
        return starts[offset] - 1;
    }

    private int constant(int tag) {
        int index = input.u2();
        code.require(pool.tag(index) == tag, "Illegal type at constant pool entry");
        return index;
    }

    private void set(int opcode, int operand) {
        current.opcode = opcode;
        current.operand = operand;
    }

    private void setEffect(int popped, int pushed) {
        current.popped = popped;
        current.pushed = pushed;
    }
}
