package cortado.runtime.reflect;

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
        if (expose(type, sort, inherits, Objects.requireNonNull(name)) || seek(sort, name)) {
            return;
        }
        if (sort == FIELDS) {
            ofAll(type, sort, inherits);
        } else if (!expose(type, sort, inherits)) {
            Demands.lookups();
            requireListed(type, sort, inherits, name);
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
            requireListed(type, sort, inherits, null);
        }
    }

    static void ofAnnotation(Class<?> type) {
        if (!expose(type, METHODS, false)) {
            Demands.annotations();
            requireListed(type, METHODS, false, null);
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

    /** Has the class's own members of a sort listed, without their code. Works only at build time. */
    @BuildTime("list")
    public static native boolean list(Class<?> type, int sort);

    /** Has the members of this name listed in every class. */
    @Fold
    @BuildTime("seek")
    private static boolean seek(int sort, String name) {
        return false;
    }

    /** Checks the methods of this name or, for null, all members of the sort. */
    public static void requireListed(Class<?> type, int sort, boolean inherits, String name) {
        requireListed(type, type, sort, inherits, name);
    }

    private static void requireListed(Class<?> asked, Class<?> type, int sort, boolean inherits, String name) {
        ClassMembers members = ClassMembers.membersOf(type);
        boolean isListed = members.hasListed(sort) || name != null && members.hasListedMethods(name, !inherits);
        if (!isListed && !members.isStandIn()) {
            throw ReflectionMisses.ofListing(type, asked, inherits && sort == METHODS);
        }
        if (inherits || sort == METHODS && members.forwardsCalls()) {
            // The two interfaces of an array have no members.
            for (Class<?> implemented : type.isArray() ? new Class<?>[0] : type.getInterfaces()) {
                requireListed(asked, implemented, sort, true, name);
            }
            if (type.getSuperclass() != null) {
                requireListed(asked, type.getSuperclass(), sort, true, name);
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
