package cortado.runtime.reflect;

import cortado.runtime.NotLinked;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import java.util.Objects;

/**
 * Sees to it that class objects hold the members that are about to be searched. For a constant class the compiler does
 * that, and nothing is left of the call. For any other it has had to guess, so the call checks the guess.
 */
public final class Exposure {
    public static final int FIELDS = 0;
    public static final int METHODS = 1;
    public static final int CONSTRUCTORS = 2;

    private Exposure() {}

    @Inline
    public static void ofNamed(Class<?> type, int sort, boolean inherits, String name) {
        if (!expose(type, sort, inherits, Objects.requireNonNull(name))) {
            ofAll(type, sort, inherits);
        }
    }

    @Inline
    public static void ofAll(Class<?> type, int sort, boolean inherits) {
        if (!expose(type, sort, inherits)) {
            if (sort == FIELDS) {
                Demands.fields();
            } else if (sort == METHODS) {
                Demands.methods();
            } else {
                Demands.constructors();
            }
            requireListed(type, sort, inherits);
        }
    }

    @Fold
    @BuildTime("expose")
    private static boolean expose(Class<?> type, int sort, boolean inherits, String name) {
        return false;
    }

    @Fold
    @BuildTime("expose")
    private static boolean expose(Class<?> type, int sort, boolean inherits) {
        return false;
    }

    static void requireListed(Class<?> type, int sort, boolean inherits) {
        if (!ClassMembers.membersOf(type).hasListed(sort)) {
            throw NotLinked.reflection("the members of " + type.getName() + " were", type);
        }
        if (inherits) {
            for (Class<?> implemented : type.getInterfaces()) {
                requireListed(implemented, sort, true);
            }
            if (type.getSuperclass() != null) {
                requireListed(type.getSuperclass(), sort, true);
            }
        }
    }

    /** An instance on which no constructor has run. */
    @Inline
    public static Object allocate(Class<?> type) throws InstantiationException {
        if (!grantAllocator(Objects.requireNonNull(type))) {
            Demands.allocation();
        }
        return ClassMembers.membersOf(type).allocate();
    }

    @Fold
    @BuildTime("grantAllocator")
    private static boolean grantAllocator(Class<?> type) {
        return false;
    }
}
