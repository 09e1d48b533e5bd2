package cortado.runtime.reflect;

import cortado.runtime.link.Cold;

/** Restores the generic signature of a class, in which the compiler has abbreviated the names of its supertypes. */
@Cold
final class ClassSignatures {
    // Control characters stand for Object, the superclass and each interface. The last keeps the next as it is.
    private static final int OBJECT = 0;
    private static final int SUPERCLASS = 1;
    private static final int FIRST_INTERFACE = 2;
    private static final int ESCAPE = 31;

    private ClassSignatures() {}

    static String expand(String abbreviated, Class<?> type) {
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < abbreviated.length(); index++) {
            char next = abbreviated.charAt(index);
            if (next >= ESCAPE) {
                text.append(next == ESCAPE ? abbreviated.charAt(++index) : next);
            } else {
                appendType(text, next == OBJECT ? Object.class
                        : next == SUPERCLASS ? type.getSuperclass() : type.getInterfaces()[next - FIRST_INTERFACE]);
            }
        }
        return text.toString();
    }

    /** Appends the start of a class type, up to its type arguments. */
    static void appendType(StringBuilder text, Class<?> type) {
        text.append('L').append(type.getName().replace('.', '/'));
    }
}
