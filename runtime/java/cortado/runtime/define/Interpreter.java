package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.link.Kernel;
import java.lang.reflect.Array;

/** Runs the instructions that stay within one frame. Java's own checks throw what those of a JVM would. */
final class Interpreter {
    /** V8 gives its optimised code only to later calls, so a long loop must return now and then. */
    private static final int INSTRUCTIONS_PER_CALL = 4096;

    private Interpreter() {}

    /** Gives the instruction at which it has stopped, for the {@link Activation} to run; or zero, to go on later. */
    @Kernel
    static long run(Frame frame) {
        Code code = frame.code;
        long[] instructions = code.instructions;
        long[] numbers = frame.numbers;
        Object[] references = frame.references;
        int next = frame.position;
        for (int allowed = INSTRUCTIONS_PER_CALL; allowed > 0; allowed--) {
            frame.position = next;
            long instruction = instructions[next++];
            int opcode = Code.opcode(instruction);
            int result = Code.result(instruction);
            int left = Code.left(instruction);
            int right = Code.right(instruction);
            switch (opcode) {
                case ACONST_NULL -> references[result] = null;
                case CONSTANT -> numbers[result] = (long) right << left;
                case POOL_NUMBER -> numbers[result] = code.links.pool.values[right];
                case POOL_REFERENCE -> references[result] = code.links.resolved[right];
                case ILOAD -> numbers[result] = numbers[left];
                case ALOAD -> references[result] = references[left];
                case IINC -> numbers[result] = (int) numbers[left] + right;
                case DUP -> frame.copy(result, result + 1);
                case DUP_X1, DUP_X2, DUP2, DUP2_X1, DUP2_X2, SWAP -> frame.shuffle(opcode, result);

                case IALOAD -> numbers[result] = ((int[]) frame.nonNull(left))[(int) numbers[right]];
                case LALOAD -> numbers[result] = ((long[]) frame.nonNull(left))[(int) numbers[right]];
                case CALOAD -> numbers[result] = ((char[]) frame.nonNull(left))[(int) numbers[right]];
                case SALOAD -> numbers[result] = ((short[]) frame.nonNull(left))[(int) numbers[right]];
                case FALOAD -> numbers[result] = bits(((float[]) frame.nonNull(left))[(int) numbers[right]]);
                case DALOAD -> numbers[result] = bits(((double[]) frame.nonNull(left))[(int) numbers[right]]);
                case AALOAD -> references[result] = ((Object[]) frame.nonNull(left))[(int) numbers[right]];
                case BALOAD -> numbers[result] = ArrayOperations.loadByte(frame.nonNull(left), (int) numbers[right]);
                case IASTORE -> ((int[]) frame.nonNull(left))[(int) numbers[right]] = (int) numbers[result];
                case LASTORE -> ((long[]) frame.nonNull(left))[(int) numbers[right]] = numbers[result];
                case CASTORE -> ((char[]) frame.nonNull(left))[(int) numbers[right]] = (char) numbers[result];
                case SASTORE -> ((short[]) frame.nonNull(left))[(int) numbers[right]] = (short) numbers[result];
                case FASTORE -> ((float[]) frame.nonNull(left))[(int) numbers[right]] = asFloat(numbers[result]);
                case DASTORE -> ((double[]) frame.nonNull(left))[(int) numbers[right]] = asDouble(numbers[result]);
                case AASTORE -> ((Object[]) frame.nonNull(left))[(int) numbers[right]] = references[result];
                case BASTORE -> ArrayOperations.storeByte(frame.nonNull(left), (int) numbers[right], numbers[result]);
                case ARRAYLENGTH -> numbers[result] = Array.getLength(frame.nonNull(left));

                case IADD -> numbers[result] = (int) numbers[left] + (int) numbers[right];
                case LADD -> numbers[result] = numbers[left] + numbers[right];
                case FADD -> numbers[result] = bits(asFloat(numbers[left]) + asFloat(numbers[right]));
                case DADD -> numbers[result] = bits(asDouble(numbers[left]) + asDouble(numbers[right]));
                case ISUB -> numbers[result] = (int) numbers[left] - (int) numbers[right];
                case LSUB -> numbers[result] = numbers[left] - numbers[right];
                case FSUB -> numbers[result] = bits(asFloat(numbers[left]) - asFloat(numbers[right]));
                case DSUB -> numbers[result] = bits(asDouble(numbers[left]) - asDouble(numbers[right]));
                case IMUL -> numbers[result] = (int) numbers[left] * (int) numbers[right];
                case LMUL -> numbers[result] = numbers[left] * numbers[right];
                case FMUL -> numbers[result] = bits(asFloat(numbers[left]) * asFloat(numbers[right]));
                case DMUL -> numbers[result] = bits(asDouble(numbers[left]) * asDouble(numbers[right]));
                case IDIV -> numbers[result] = (int) numbers[left] / (int) numbers[right];
                case LDIV -> numbers[result] = numbers[left] / numbers[right];
                case FDIV -> numbers[result] = bits(asFloat(numbers[left]) / asFloat(numbers[right]));
                case DDIV -> numbers[result] = bits(asDouble(numbers[left]) / asDouble(numbers[right]));
                case IREM -> numbers[result] = (int) numbers[left] % (int) numbers[right];
                case LREM -> numbers[result] = numbers[left] % numbers[right];
                case FREM -> numbers[result] = bits(asFloat(numbers[left]) % asFloat(numbers[right]));
                case DREM -> numbers[result] = bits(asDouble(numbers[left]) % asDouble(numbers[right]));
                case INEG -> numbers[result] = -(int) numbers[left];
                case LNEG -> numbers[result] = -numbers[left];
                case FNEG -> numbers[result] = bits(-asFloat(numbers[left]));
                case DNEG -> numbers[result] = bits(-asDouble(numbers[left]));
                case ISHL -> numbers[result] = (int) numbers[left] << (int) numbers[right];
                case LSHL -> numbers[result] = numbers[left] << (int) numbers[right];
                case ISHR -> numbers[result] = (int) numbers[left] >> (int) numbers[right];
                case LSHR -> numbers[result] = numbers[left] >> (int) numbers[right];
                case IUSHR -> numbers[result] = (int) numbers[left] >>> (int) numbers[right];
                case LUSHR -> numbers[result] = numbers[left] >>> (int) numbers[right];
                case IAND -> numbers[result] = numbers[left] & numbers[right];
                case LAND -> numbers[result] = numbers[left] & numbers[right];
                case IOR -> numbers[result] = numbers[left] | numbers[right];
                case LOR -> numbers[result] = numbers[left] | numbers[right];
                case IXOR -> numbers[result] = numbers[left] ^ numbers[right];
                case LXOR -> numbers[result] = numbers[left] ^ numbers[right];

                case I2L, L2I -> numbers[result] = (int) numbers[left];
                case I2F, L2F -> numbers[result] = bits((float) numbers[left]);
                case I2D, L2D -> numbers[result] = bits((double) numbers[left]);
                case F2I -> numbers[result] = (int) asFloat(numbers[left]);
                case F2L -> numbers[result] = (long) asFloat(numbers[left]);
                case F2D -> numbers[result] = bits((double) asFloat(numbers[left]));
                case D2I -> numbers[result] = (int) asDouble(numbers[left]);
                case D2L -> numbers[result] = (long) asDouble(numbers[left]);
                case D2F -> numbers[result] = bits((float) asDouble(numbers[left]));
                case I2B -> numbers[result] = (byte) numbers[left];
                case I2C -> numbers[result] = (char) numbers[left];
                case I2S -> numbers[result] = (short) numbers[left];
                case LCMP -> numbers[result] = Long.compare(numbers[left], numbers[right]);
                case FCMPL, FCMPG ->
                    numbers[result] = compare(asFloat(numbers[left]), asFloat(numbers[right]), opcode == FCMPG);
                case DCMPL, DCMPG ->
                    numbers[result] = compare(asDouble(numbers[left]), asDouble(numbers[right]), opcode == DCMPG);

                case IFEQ -> next = numbers[left] == 0 ? result : next;
                case IFNE -> next = numbers[left] != 0 ? result : next;
                case IFLT -> next = numbers[left] < 0 ? result : next;
                case IFGE -> next = numbers[left] >= 0 ? result : next;
                case IFGT -> next = numbers[left] > 0 ? result : next;
                case IFLE -> next = numbers[left] <= 0 ? result : next;
                case IF_ICMPEQ -> next = numbers[left] == numbers[right] ? result : next;
                case IF_ICMPNE -> next = numbers[left] != numbers[right] ? result : next;
                case IF_ICMPLT -> next = numbers[left] < numbers[right] ? result : next;
                case IF_ICMPGE -> next = numbers[left] >= numbers[right] ? result : next;
                case IF_ICMPGT -> next = numbers[left] > numbers[right] ? result : next;
                case IF_ICMPLE -> next = numbers[left] <= numbers[right] ? result : next;
                case IF_ACMPEQ -> next = references[left] == references[right] ? result : next;
                case IF_ACMPNE -> next = references[left] != references[right] ? result : next;
                case IFNULL -> next = references[left] == null ? result : next;
                case IFNONNULL -> next = references[left] != null ? result : next;
                case GOTO -> next = result;
                case JSR -> {
                    references[left] = next;
                    next = result;
                }
                case RET -> next = code.returnAddress(references[right]);
                case LOOKUPSWITCH -> next = code.switchTarget(right, (int) numbers[left]);

                case GET_NUMBER -> numbers[result] = Instance.of(frame.nonNull(left)).numbers[right];
                case GET_REFERENCE -> references[result] = Instance.of(frame.nonNull(left)).reference(right);
                case PUT_NUMBER -> Instance.of(frame.nonNull(left)).numbers[right] = numbers[result];
                case PUT_REFERENCE -> Instance.of(frame.nonNull(left)).setReference(right, references[result]);
                case GET_STATIC_NUMBER -> numbers[result] = staticNumber(code, right);
                case GET_STATIC_REFERENCE -> references[result] = staticReference(code, right);
                case INVOKEVIRTUAL, RETURN, ATHROW, MONITORENTER, MONITOREXIT -> {
                    return instruction;
                }
                default -> LinkedOperations.run(frame, opcode, result, left, right);
            }
        }
        frame.position = next;
        return 0;
    }

    private static float asFloat(long bits) {
        return Float.intBitsToFloat((int) bits);
    }

    private static double asDouble(long bits) {
        return Double.longBitsToDouble(bits);
    }

    private static long bits(float value) {
        return Float.floatToRawIntBits(value);
    }

    private static long bits(double value) {
        return Double.doubleToRawLongBits(value);
    }

    private static int compare(double left, double right, boolean isNanGreater) {
        return left > right ? 1 : left < right ? -1 : left == right ? 0 : isNanGreater ? 1 : -1;
    }

    private static long staticNumber(Code code, int index) {
        DefinedField field = (DefinedField) code.links.resolved[index];
        return field.owner.statics.numbers[field.index];
    }

    private static Object staticReference(Code code, int index) {
        DefinedField field = (DefinedField) code.links.resolved[index];
        return field.owner.statics.reference(field.index);
    }
}
