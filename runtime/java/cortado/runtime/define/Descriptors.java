package cortado.runtime.define;

import cortado.runtime.link.Cold;
import java.util.ArrayList;
import java.util.List;

/** Names and descriptors (JVMS 4.2 and 4.3). A type's <em>kind</em> is its letter, or L for arrays. */
@Cold
final class Descriptors {
    private static final int MAX_DIMENSIONS = 255;

    private Descriptors() {}

    static boolean isMemberName(String name) {
        return isClassName(name) && name.indexOf('/') < 0;
    }

    static boolean isClassName(String name) {
        char previous = '/';
        for (int i = 0; i < name.length(); previous = name.charAt(i++)) {
            char next = name.charAt(i);
            if (next == '.' || next == ';' || next == '[' || next == '/' && previous == '/') {
                return false;
            }
        }
        return previous != '/';
    }

    static boolean isFieldType(String descriptor) {
        return endOfType(descriptor, 0) == descriptor.length();
    }

    static boolean isMethodType(String descriptor) {
        int at = descriptor.startsWith("(") ? 1 : -1;
        while (at > 0 && !descriptor.startsWith(")", at)) {
            at = endOfType(descriptor, at);
        }
        return at > 0 && (descriptor.substring(at).equals(")V") || isFieldType(descriptor.substring(at + 1)));
    }

    /** Negative if no type starts there. */
    private static int endOfType(String descriptor, int start) {
        int at = start;
        while (descriptor.startsWith("[", at)) {
            at++;
        }
        if (at == descriptor.length() || at - start > MAX_DIMENSIONS) {
            return -1;
        }
        if (descriptor.charAt(at) != 'L') {
            return "ZBCSIJFD".indexOf(descriptor.charAt(at)) >= 0 ? at + 1 : -1;
        }
        int end = descriptor.indexOf(';', at);
        return end > 0 && isClassName(descriptor.substring(at + 1, end)) ? end + 1 : -1;
    }

    /** The types of a method's parameters, and then that of its result. */
    static List<String> typesOf(String descriptor) {
        List<String> types = new ArrayList<>();
        int at = 1;
        for (int end; descriptor.charAt(at) != ')'; at = end) {
            end = endOfType(descriptor, at);
            types.add(descriptor.substring(at, end));
        }
        types.add(descriptor.substring(at + 1));
        return types;
    }

    static char kindOf(String type) {
        return type.charAt(0) == '[' ? 'L' : type.charAt(0);
    }

    /** The kinds of a method's parameters, and then that of its result. */
    static String kindsOf(String descriptor) {
        StringBuilder kinds = new StringBuilder();
        for (String type : typesOf(descriptor)) {
            kinds.append(kindOf(type));
        }
        return kinds.toString();
    }

    static int slotsOf(char kind) {
        return kind == 'V' ? 0 : kind == 'J' || kind == 'D' ? 2 : 1;
    }

    /** {@code kinds} ends in that of the result. */
    static int argumentSlots(String kinds) {
        int slots = 0;
        for (int i = 0; i < kinds.length() - 1; i++) {
            slots += slotsOf(kinds.charAt(i));
        }
        return slots;
    }
}
