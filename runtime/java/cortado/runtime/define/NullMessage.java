package cortado.runtime.define;

import static cortado.runtime.define.Opcodes.*;

import cortado.runtime.define.Bytecode.Instruction;
import cortado.runtime.link.Cold;
import java.util.List;

/** Words the message of a {@code NullPointerException} as HotSpot does; {@code null_messages.rs} has the same rules. */
@Cold
final class NullMessage {
    /** How many fields and arrays an expression may go through. */
    private static final int MAX_STEPS = 5;
    /** HotSpot follows the stores to only so many variables. */
    private static final int TRACKED_LOCALS = 64;
    private static final String LANGUAGE_PACKAGE = "java.lang.";

    // In the order of the instructions that load them.
    private static final String[] ELEMENTS = {
        "int", "long", "float", "double", "object", "byte/boolean", "char", "short",
    };

    private final Bytecode code;
    private final ConstantPool pool;
    private final Producers producers;

    NullMessage(DefinedMethod method) {
        code = new Decoder(method).decode();
        pool = method.owner.links.pool;
        producers = new Producers(code);
    }

    String at(int offset) {
        int index = 0;
        while (code.at(index).offset != offset) {
            index++;
        }
        String action = "Cannot ".concat(action(code.at(index)));
        String operand = operand(index, 0, MAX_STEPS);
        if (operand == null) {
            return action;
        }
        boolean isResult = code.at(producers.of(index, code.at(index).slot)).isInvocation();
        return action + " because " + (isResult ? "the return value of \"" : "\"") + operand + "\" is null";
    }

    private String action(Instruction failed) {
        if (failed.opcode <= SALOAD) {
            return "load from " + ELEMENTS[failed.opcode - IALOAD] + " array";
        } else if (failed.isArrayStore()) {
            return "store to " + ELEMENTS[failed.opcode - IASTORE] + " array";
        }
        return switch (failed.opcode) {
            case ARRAYLENGTH -> "read the array length";
            case ATHROW -> "throw exception";
            case MONITORENTER -> "enter synchronized block";
            case MONITOREXIT -> "exit synchronized block";
            case GETFIELD -> "read field \"" + pool.name(failed.operand) + "\"";
            case PUTFIELD -> "assign field \"" + pool.name(failed.operand) + "\"";
            default -> "invoke \"" + methodName(failed.operand) + "\"";
        };
    }

    /** The expression for an instruction's first or second operand, or null. */
    private String operand(int consumer, int number, int steps) {
        int index = producers.of(consumer, code.at(consumer).slot + number);
        if (index < 0 || steps == 0) {
            return null;
        }
        Instruction producer = code.at(index);
        return switch (producer.opcode) {
            case ACONST_NULL -> "null";
            case CONSTANT -> Integer.toString(producer.operand);
            case ILOAD, ALOAD -> variableName(producer, consumer);
            case IALOAD, AALOAD -> {
                String array = operand(index, 0, steps - 1);
                String element = operand(index, 1, steps);
                yield (array == null ? "<array>" : array) + "[" + (element == null ? "..." : element) + "]";
            }
            case GETSTATIC -> memberName(producer.operand);
            case GETFIELD -> {
                String holder = operand(index, 0, steps - 1);
                yield holder == null ? pool.name(producer.operand) : holder + "." + pool.name(producer.operand);
            }
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE -> methodName(producer.operand);
            default -> null;
        };
    }

    private String variableName(Instruction load, int consumer) {
        int local = load.operand;
        Input table = code.attributes.table("LocalVariableTable");
        for (int left = table.u2(); left > 0; left--) {
            int start = table.u2();
            int end = start + table.u2();
            int name = table.u2();
            table.u2();
            if (table.u2() == local && start <= load.offset && load.offset <= end) {
                return pool.utf8(name);
            }
        }
        DefinedMethod method = code.method;
        if (local >= method.argumentSlots || local >= TRACKED_LOCALS || producers.of(consumer, local) < 0) {
            return "<local" + local + ">";
        }
        int number = method.isStatic() ? 0 : -1;
        for (int i = 0, end = 0; end <= local; number++) {
            end += Descriptors.slotsOf(method.kinds.charAt(i++));
        }
        return number == 0 ? "this" : "<parameter" + number + ">";
    }

    private String memberName(int index) {
        String holder = pool.className(pool.first(index)).replace('/', '.');
        boolean isShortened = holder.equals("java.lang.Object") || holder.equals("java.lang.String");
        return holder.substring(isShortened ? LANGUAGE_PACKAGE.length() : 0) + "." + pool.name(index);
    }

    /** Such as {@code java.util.Map.get(Object)}. */
    private String methodName(int index) {
        StringBuilder text = new StringBuilder(memberName(index)).append('(');
        List<String> types = Descriptors.typesOf(pool.descriptor(index));
        for (int i = 0; i < types.size() - 1; i++) {
            String type = typeName(types.get(i));
            boolean isShortened = type.startsWith("java.lang.Object") || type.startsWith("java.lang.String");
            text.append(i == 0 ? "" : ", ").append(type.substring(isShortened ? LANGUAGE_PACKAGE.length() : 0));
        }
        return text.append(')').toString();
    }

    private static String typeName(String descriptor) {
        return switch (descriptor.charAt(0)) {
            case '[' -> typeName(descriptor.substring(1)).concat("[]");
            case 'L' -> descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
            default -> Namespace.resolveType(null, descriptor).getName();
        };
    }
}
