package cortado.runtime.define;

import cortado.runtime.link.Cold;
import cortado.runtime.loader.BuiltInLoader;
import cortado.runtime.loader.Classes;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes that one loader has defined, or has been the initiating loader of (JVMS 5.3). */
@Cold
final class Namespace {
    /** The class that interpreted code is waiting for, so that a miss can name the right cure. */
    static String awaited;

    /** The loader's module and name, in HotSpot's words. */
    final String home;

    private final Map<String, Class<?>> classes = new HashMap<>();
    /** The classes whose supertypes are being loaded. */
    private final List<String> pending = new ArrayList<>();

    Namespace(ClassLoader loader) {
        String name = loader.getName() == null ? loader.getClass().getName() : "'" + loader.getName() + "'";
        // Messages compare homes by identity, and this literal is that of the compiled classes.
        home = loader == BuiltInLoader.application()
                ? "unnamed module of loader 'app'"
                : "unnamed module of loader " + name + " @" + Integer.toHexString(System.identityHashCode(loader));
    }

    static Namespace of(ClassLoader loader) {
        LoaderPatches.Loader owner = LoaderPatches.Loader.of(keeper(loader));
        if (owner.namespace == null) {
            owner.namespace = new Namespace(keeper(loader));
        }
        return owner.namespace;
    }

    /** The boot loader is no object, and sees the same classes as the platform's. */
    private static ClassLoader keeper(ClassLoader loader) {
        return loader != null ? loader : ClassLoader.getPlatformClassLoader();
    }

    /** Null if the loader has none of this binary name yet. */
    static Class<?> loaded(ClassLoader loader, String name) {
        Namespace namespace = LoaderPatches.Loader.of(keeper(loader)).namespace;
        return namespace == null ? null : namespace.classes.get(name);
    }

    /** The same, but also for the arrays of such classes. */
    static Class<?> requireLoaded(ClassLoader loader, String name) throws ClassNotFoundException {
        int dimensions = name.lastIndexOf('[') + 1;
        boolean isArray = dimensions > 0 && name.startsWith("L", dimensions) && name.endsWith(";");
        Class<?> type = loaded(loader, isArray ? name.substring(dimensions + 1, name.length() - 1) : name);
        if (type == null) {
            throw new ClassNotFoundException(name);
        }
        return isArray ? load(loader, name) : type;
    }

    void begin(String name) {
        if (pending.contains(name)) {
            throw new ClassCircularityError(name.replace('.', '/'));
        }
        pending.add(name);
    }

    void end(String name) {
        pending.remove(name);
    }

    void add(Class<?> type) {
        if (classes.putIfAbsent(type.getName(), type) != null) {
            throw new LinkageError("attempted duplicate class definition for " + type.getName() + " (" + home + ")");
        }
    }

    /** Loads a class or an array class by its binary name, as {@code Class.forName} does. */
    static Class<?> load(ClassLoader loader, String name) throws ClassNotFoundException {
        if (name.startsWith("[") && name.indexOf('/') < 0 && Descriptors.isFieldType(name.replace('.', '/'))) {
            return loadType(loader, name, false);
        }
        if (loader == null || name.startsWith("[")) {
            return Classes.require(name, false);
        }
        Class<?> known = loaded(loader, name);
        if (known != null) {
            return known;
        }
        Class<?> type = name.indexOf('/') < 0 ? loader.loadClass(name) : null;
        if (type == null || !type.getName().equals(name)) {
            throw new ClassNotFoundException(name);
        }
        known = of(loader).classes.putIfAbsent(name, type);
        return known != null ? known : type;
    }

    private static Class<?> loadType(ClassLoader loader, String descriptor, boolean isMentioned)
            throws ClassNotFoundException {
        return switch (descriptor.charAt(0)) {
            case '[' -> Array.newInstance(loadType(loader, descriptor.substring(1), isMentioned), 0).getClass();
            case 'L' -> {
                String name = descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
                yield isMentioned ? loadMentioned(loader, name) : load(loader, name);
            }
            case 'Z' -> boolean.class;
            case 'B' -> byte.class;
            case 'C' -> char.class;
            case 'S' -> short.class;
            case 'I' -> int.class;
            case 'J' -> long.class;
            case 'F' -> float.class;
            case 'D' -> double.class;
            default -> void.class;
        };
    }

    /** Resolves the name in a class constant. */
    static Class<?> resolve(ClassLoader loader, String name) {
        return resolveType(loader, name.startsWith("[") ? name : "L" + name + ";");
    }

    static Class<?> resolveType(ClassLoader loader, String descriptor) {
        String element = descriptor.substring(descriptor.lastIndexOf('[') + 1);
        String name = element.length() == 1 ? element : element.substring(1, element.length() - 1);
        try {
            return loadType(loader, descriptor, true);
        } catch (ClassNotFoundException absent) {
            throw (LinkageError) new NoClassDefFoundError(name).initCause(absent);
        }
    }

    /** Loads a class that a defined class names. */
    static Class<?> loadMentioned(ClassLoader loader, String name) throws ClassNotFoundException {
        String outer = awaited;
        awaited = name;
        try {
            return load(loader, name);
        } finally {
            awaited = outer;
        }
    }

    /** The types of a method's parameters. */
    static Class<?>[] resolveParameters(ClassLoader loader, String descriptor) {
        List<String> types = Descriptors.typesOf(descriptor);
        Class<?>[] parameters = new Class<?>[types.size() - 1];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = resolveType(loader, types.get(i));
        }
        return parameters;
    }

    static Class<?> resolveResult(ClassLoader loader, String descriptor) {
        List<String> types = Descriptors.typesOf(descriptor);
        return resolveType(loader, types.get(types.size() - 1));
    }
}
