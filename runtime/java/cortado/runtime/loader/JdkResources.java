package cortado.runtime.loader;

import cortado.runtime.NotLinked;
import cortado.runtime.Release;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.jrt.JdkImage;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The JDK's resources under computed names. Anyone may ask for its class files. Its modules encapsulate their other
 * files, so only a lookup by one of its own classes can miss those.
 */
final class JdkResources {
    private static final int MAX_GUESSED_BYTES = 128 << 10;

    /** The JDK's classes that ask for resources, by name. Only the hooks read this. */
    private static final Table<String, Class<?>> CALLERS = new Table<>();

    /** For the modules of those that compute names, the hash codes of the paths that are not class files. */
    private static final Table<String, int[]> HASHES = new Table<>();

    private JdkResources() {}

    /** For a path that {@link Resources} has not linked. Null if the JDK has no such file. */
    static Resource find(String path) {
        boolean isClass = path.endsWith(".class");
        if (JdkImage.isLinked()) {
            String module = JdkImage.moduleOf(path, isClass);
            return module == null ? null : new Resource(module, path, JdkImage.read(module, path));
        }
        String module = isClass ? PackageOwners.of(path) : null;
        if (module != null) {
            throw JdkImage.mayHave(module, path);
        }
        return null;
    }

    /** Throws if the caller is a class of the JDK, and its module has a file at this path that is not linked. */
    @Inline
    static void refuseIfUnlinked(Class<?> caller, String path) {
        if (noteCaller(caller)) {
            refuseInModuleOf(caller, path);
        }
    }

    /** Says whether the class is the JDK's. */
    @Fold
    private static boolean noteCaller(Class<?> caller) {
        boolean isJdk = caller != Object.class && !ClassPatch.of(caller).isApplication();
        if (isJdk && Stage.isBuildTime()) {
            CALLERS.add(caller.getName(), caller);
        }
        return isJdk;
    }

    /** A constant path folds, so the module holds the caller's class object only for a computed one. */
    @Fold
    private static void refuseInModuleOf(Class<?> caller, String path) {
        if (!Stage.isBuildTime()) {
            String module = caller.getModule().getName();
            int[] hashes = HASHES.get(module);
            if (hashes != null && NotLinked.isAmong(hashes, path) && Resources.findIn(Resource.JDK, path) == null) {
                throw JdkImage.has(module, path);
            }
        }
    }

    /** A class that computes names mostly reads the files that lie beside it. */
    @ForEachConstant("HASHES")
    static void linkBeside(Class<?> type) {
        if (CALLERS.get(type.getName()) == null) {
            return;
        }
        String module = type.getModule().getName();
        String[] paths = resourcesOf(module);
        HASHES.add(module, NotLinked.hashesOf(Arrays.asList(paths)));
        String folder = Resources.resolve(type, "");
        List<String> neighbours = new ArrayList<>();
        long size = 0;
        for (String path : paths) {
            if (path.startsWith(folder) && path.indexOf('/', folder.length()) < 0) {
                neighbours.add(path);
                size += Resources.find(path).length;
            }
        }
        if (size <= MAX_GUESSED_BYTES) {
            neighbours.forEach(Resources::linkExactly);
        }
    }

    @ForEachConstant("HASHES")
    static void link(String literal) {
        for (String path : resourcesEndingIn(literal)) {
            Resources.linkExactly(path);
        }
    }

    /** The module of each of the JDK's packages, in one word: the upper bits of a hash code, and the module's index. */
    private static final class PackageOwners {
        private static final int INDEX_MASK = 0xff;
        private static final String[] MODULES = Release.modules();
        private static final int[] WORDS = compute();

        private static int[] compute() {
            int[] words = new int[0];
            for (int index = 0; index < MODULES.length && index <= INDEX_MASK; index++) {
                String[] folders = packagesOf(MODULES[index]);
                words = Arrays.copyOf(words, words.length + folders.length);
                for (int i = 0; i < folders.length; i++) {
                    words[words.length - 1 - i] = keyOf(folders[i]) | index;
                }
            }
            return words;
        }

        private static int keyOf(String folder) {
            return folder.hashCode() * 0x9e3779b9 & ~INDEX_MASK;
        }

        /** The module with the package of this class file, or null. */
        static String of(String path) {
            int key = keyOf(path.substring(0, Math.max(path.lastIndexOf('/'), 0)));
            for (int word : WORDS) {
                if ((word & ~INDEX_MASK) == key) {
                    return MODULES[word & INDEX_MASK];
                }
            }
            return null;
        }
    }

    @BuildTime("jdkModuleOf")
    static native String moduleOf(String path);

    @BuildTime("jdkPackages")
    private static native String[] packagesOf(String module);

    @BuildTime("jdkResources")
    private static native String[] resourcesOf(String module);

    @BuildTime("jdkResourcesEndingIn")
    private static native String[] resourcesEndingIn(String tail);
}
