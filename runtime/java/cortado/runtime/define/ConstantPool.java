package cortado.runtime.define;

import cortado.runtime.link.Cold;

/** The constants of a class file (JVMS 4.4). Asking for an entry of the wrong sort throws {@code ClassFormatError}. */
@Cold
final class ConstantPool {
    static final int UTF8 = 1;
    static final int INTEGER = 3;
    static final int FLOAT = 4;
    static final int LONG = 5;
    static final int DOUBLE = 6;
    static final int CLASS = 7;
    static final int STRING = 8;
    static final int FIELD = 9;
    static final int METHOD = 10;
    static final int INTERFACE_METHOD = 11;
    static final int NAME_AND_TYPE = 12;
    static final int HANDLE = 15;
    static final int METHOD_TYPE = 16;
    static final int DYNAMIC = 17;
    static final int CALL_SITE = 18;

    private final byte[] tags;
    /** The bits of a number, or an entry's one or two items: the first in the high half. */
    final long[] values;
    private final String[] texts;

    ConstantPool(Input input) {
        tags = new byte[input.u2()];
        values = new long[tags.length];
        texts = new String[tags.length];
        for (int index = 1; index < tags.length; index++) {
            int tag = input.u1();
            tags[index] = (byte) tag;
            switch (tag) {
                case UTF8 -> texts[index] = input.utf8();
                case INTEGER, FLOAT -> values[index] = input.s4();
                case LONG, DOUBLE -> values[index++] = pair(input.s4(), input.s4());
                case CLASS, STRING, METHOD_TYPE -> values[index] = pair(input.u2(), 0);
                case HANDLE -> values[index] = pair(input.u1(), input.u2());
                case FIELD, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, DYNAMIC, CALL_SITE ->
                    values[index] = pair(input.u2(), input.u2());
                default -> throw new ClassFormatError("Unknown constant tag " + tag);
            }
        }
        for (int index = 1; index < tags.length; index++) {
            if (!isWellFormed(index)) {
                throw invalid(index);
            }
        }
    }

    private static long pair(int high, int low) {
        return (long) high << 32 | low & 0xffff_ffffL;
    }

    private boolean isWellFormed(int index) {
        return switch (tags[index]) {
            case CLASS -> className(index).startsWith("[")
                    ? Descriptors.isFieldType(className(index))
                    : Descriptors.isClassName(className(index));
            case STRING -> tag(first(index)) == UTF8;
            case METHOD_TYPE -> Descriptors.isMethodType(utf8(first(index)));
            case FIELD -> tag(first(index)) == CLASS && namesField(index);
            case METHOD, INTERFACE_METHOD -> tag(first(index)) == CLASS && namesMethod(index);
            case DYNAMIC -> namesField(index);
            case CALL_SITE -> namesMethod(index);
            case HANDLE -> MemberHandle.fits(first(index), tag(second(index)));
            default -> true;
        };
    }

    private boolean namesField(int index) {
        return Descriptors.isMemberName(name(index)) && Descriptors.isFieldType(descriptor(index));
    }

    private boolean namesMethod(int index) {
        String name = name(index);
        return Descriptors.isMemberName(name)
                && Descriptors.isMethodType(descriptor(index))
                && (!name.startsWith("<") || name.equals(Member.CONSTRUCTOR) && descriptor(index).endsWith(")V"));
    }

    int size() {
        return tags.length;
    }

    /** Zero if there is no such entry. */
    int tag(int index) {
        return index >= 0 && index < tags.length ? tags[index] : 0;
    }

    /** Gives the index back. */
    int require(int index, int tag) {
        if (tag(index) != tag) {
            throw invalid(index);
        }
        return index;
    }

    static ClassFormatError invalid(int index) {
        return new ClassFormatError("Invalid constant pool index " + index);
    }

    /** The bits of any number. */
    long number(int index) {
        if (tag(index) < INTEGER || tag(index) > DOUBLE) {
            throw invalid(index);
        }
        return values[index];
    }

    /** V if the constant is not loadable. */
    char kindOf(int index) {
        return switch (tag(index)) {
            case INTEGER -> 'I';
            case FLOAT -> 'F';
            case LONG -> 'J';
            case DOUBLE -> 'D';
            case CLASS, STRING, HANDLE, METHOD_TYPE -> 'L';
            case DYNAMIC -> Descriptors.kindOf(descriptor(index));
            default -> 'V';
        };
    }

    int first(int index) {
        return (int) (values[index] >> 32);
    }

    int second(int index) {
        return (int) values[index];
    }

    String utf8(int index) {
        return texts[require(index, UTF8)];
    }

    String string(int index) {
        return utf8(first(require(index, STRING)));
    }

    /** An internal name, or the descriptor of an array type. */
    String className(int index) {
        return utf8(first(require(index, CLASS)));
    }

    /** Of a member, a dynamic constant or a call site. */
    String name(int index) {
        return utf8(first(require(second(index), NAME_AND_TYPE)));
    }

    String descriptor(int index) {
        return utf8(second(require(second(index), NAME_AND_TYPE)));
    }
}
