package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Stage;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.packed.HashedNames;
import cortado.runtime.reflect.ClassMembers;
import cortado.runtime.reflect.Demands;
import cortado.runtime.reflect.ReflectionMisses;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Finds classes by name. At run time there are those whose class objects the program holds. */
public final class Classes {
    /** The compiler writes this. */
    private static Class<?>[] linked;

    private static Map<String, Class<?>> byName;

    private Classes() {}

    /** The classes that exist, in three sets, since some lookups need only one or two. */
    static final class Known {
        static final HashedNames OF_INPUTS = new HashedNames(inputHashes());

        /** The marks of {@link InternalClasses}, and the few of those classes whose names are kept. */
        static final HashedNames INTERNAL = new HashedNames(internalHashes());

        private static final HashedNames OF_PLATFORM = new HashedNames(platformHashes());

        static boolean includes(String name) {
            return OF_INPUTS.includes(name) || OF_PLATFORM.includes(name) || INTERNAL.includes(name);
        }
    }

    /** Null if there is no such class. */
    @Fold
    public static Class<?> find(String name) {
        if (Stage.isBuildTime()) {
            Tools.deferIfMainClass(name);
            return load(name);
        }
        Demands.names();
        Class<?> type = name.startsWith("[") ? fromDescriptor(name) : findLinked(name);
        if (type == null) {
            refuseIfUnlinked(name);
            InternalClasses.refuseIfPossible(name);
        }
        return type;
    }

    /** Whether a class of this name, linked or not, exists or cannot be ruled out. */
    public static boolean mayExist(String name) {
        return Known.includes(name) || InternalClasses.mayInclude(name);
    }

    /** For a name that a table lacks: throws if there is such a class all the same. */
    private static void refuseIfUnlinked(String name) {
        if (Known.includes(name)) {
            throw ReflectionMisses.ofClass(name);
        }
    }

    /** Finds a class as a built-in loader does, which may or may not see those of the application. */
    @Inline
    public static Class<?> require(String name, boolean seesApplication) throws ClassNotFoundException {
        Class<?> type = find(Objects.requireNonNull(name));
        if (type == null || !seesApplication && ClassPatch.of(type).isApplication()) {
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    /** The same for {@code loadClass}, which knows no arrays. */
    static Class<?> requireLoadable(String name, boolean seesApplication) throws ClassNotFoundException {
        if (name.startsWith("[")) {
            throw new ClassNotFoundException(name);
        }
        return require(name, seesApplication);
    }

    /** Initialises a class that may be no constant. */
    @Inline
    public static void initialize(Class<?> type) {
        ClassAction initializer = initializerOf(type);
        if (initializer != null) {
            initializer.run();
        }
    }

    @Fold
    private static ClassAction initializerOf(Class<?> type) {
        if (Stage.isBuildTime()) {
            return ClassPatch.of(type).initializer();
        }
        ClassAction granted = ClassMembers.membersOf(type).grantedInitializer();
        if (granted == null && ClassPatch.of(type).hasApplicationInitializer()) {
            throw ReflectionMisses.of("the initialiser of " + type.getName() + " was", type);
        }
        return granted;
    }

    /** Finds a class that a signature or an annotation names. Those are all linked, so a miss needs no check. */
    public static Class<?> requireMentioned(String name) throws ClassNotFoundException {
        Class<?> type = Stage.isBuildTime() ? load(name) : findLinked(name);
        if (type == null) {
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    private static Class<?> findLinked(String name) {
        Demands.mentionedNames();
        if (byName == null) {
            byName = new HashMap<>();
            for (Class<?> type : linked) {
                byName.put(type.getName(), type);
            }
        }
        return byName.get(name);
    }

    /** An instance of a class of the JDK that the runtime cannot name. Works only at build time. */
    public static Object instantiate(String name) {
        return BuildTimeObjects.instantiate(find(name));
    }

    private static Class<?> fromDescriptor(String descriptor) {
        if (descriptor.startsWith("[")) {
            Class<?> component = fromDescriptor(descriptor.substring(1));
            return component == null ? null : component.arrayType();
        }
        if (descriptor.startsWith("L") && descriptor.endsWith(";") && !descriptor.startsWith("L[")) {
            return find(descriptor.substring(1, descriptor.length() - 1));
        }
        Class<?>[] primitives = {
            boolean.class, byte.class, char.class, short.class, int.class, long.class, float.class, double.class,
        };
        int index = descriptor.length() == 1 ? "ZBCSIJFD".indexOf(descriptor.charAt(0)) : -1;
        return index < 0 ? null : primitives[index];
    }

    @BuildTime("findClass")
    private static native Class<?> load(String name);

    @BuildTime("inputClassHashes")
    private static native int[] inputHashes();

    @BuildTime("platformClassHashes")
    private static native int[] platformHashes();

    @BuildTime("internalClassHashes")
    private static native int[] internalHashes();
}
