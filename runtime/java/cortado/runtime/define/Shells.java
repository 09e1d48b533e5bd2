package cortado.runtime.define;

import cortado.runtime.Faults;
import cortado.runtime.link.Cold;
import cortado.runtime.link.Inline;

/** What a {@link Shell} asks of its defined class. Compiled code calls these. */
final class Shells {
    private Shells() {}

    /** False for a shell that only claims the interface. */
    @Inline
    static boolean admits(Object object, Class<?> claimed) {
        return !(object instanceof Shell shell) || isInstance(shell, claimed);
    }

    @Inline
    static void checkCast(Object object, Class<?> claimed) {
        if (object instanceof Shell shell) {
            require(shell, claimed);
        }
    }

    private static void require(Shell shell, Class<?> claimed) {
        if (!isInstance(shell, claimed)) {
            Faults.cast(shell, claimed);
        }
    }

    static boolean isInstance(Shell shell, Class<?> type) {
        return Instance.of(shell).type.isSubtypeOf(type);
    }

    static Class<?> classOf(Shell shell) {
        return Instance.of(shell).type.mirror;
    }

    /**
     * Starts a virtual call. Gives the frame for its arguments, or null if the compiled method is not overridden.
     *
     * @param number is the same for all calls with the same other arguments
     * @param restriction is the class of a package-private method, or else null
     * @param isOfClass says whether a compiled class has the method, so that no default method applies
     */
    static Frame enter(Shell shell, int number, String key, Class<?> restriction, boolean isOfClass) {
        Callee callee = Instance.of(shell).type.selection.forShell(number, key, restriction, isOfClass);
        if (callee == null) {
            return null;
        }
        Frame frame = callee.newArguments();
        frame.setReference(0, shell);
        return frame;
    }

    @Cold
    static void lacks(Shell shell, String key) {
        throw Selection.notImplemented(classOf(shell), key);
    }
}
