package cortado.runtime.define;

import cortado.runtime.Advice;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Fold;
import java.util.HashMap;
import java.util.Map;

/** The compiled classes and members that defined classes may use. It has the supertypes of each of its classes. */
@Cold
final class Surface {
    // The compiler writes these.
    private static OpenClass[] classes;
    private static boolean hasHandles;
    static boolean checksAssertions;

    private static Map<Class<?>, OpenClass> byClass;

    private Surface() {}

    /** Null if the class is not on the surface. */
    static OpenClass find(Class<?> type) {
        if (byClass == null) {
            Map<Class<?>, OpenClass> table = new HashMap<>();
            for (OpenClass open : classes) {
                table.put(open.type, open);
            }
            byClass = table;
        }
        return byClass.get(type);
    }

    static OpenClass requireExtensible(Class<?> type) {
        OpenClass open = find(type);
        if (open == null || !open.isExtensible) {
            throw miss((type.isInterface() ? "implementing " : "extending ") + type.getName(), type.getName());
        }
        return open;
    }

    /** To the analysis this never returns unless handles are opened, so their code is not linked. */
    static void requireHandles() {
        if (!hasHandles) {
            throw miss("the use of method handles", "java.lang.invoke.MethodHandle");
        }
    }

    /** For a constant class this is a constant, so what it guards need not be linked. */
    @Fold
    static boolean includes(Class<?> type) {
        for (OpenClass open : classes) {
            if (open.type == type) {
                return true;
            }
        }
        return false;
    }

    static LinkageError miss(String subject, String className) {
        return new Advice().add("--open", className).after(subject + " was not linked for defined classes");
    }
}
