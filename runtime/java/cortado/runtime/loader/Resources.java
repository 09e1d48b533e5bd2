package cortado.runtime.loader;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.host.PathNames;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.packed.HashedNames;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;

/**
 * Finds resources by path. At run time there are those that one of the program's literals ends or begins, except for
 * hidden files, keys and credentials, which only a constant name or {@code --resource} links.
 */
public final class Resources {
    /** A folder's key has no slash at its end. */
    private static final Table<String, Resource[]> LINKED = new Table<>();

    private static final String CLASS_SUFFIX = ".class";

    private Resources() {}

    /** Each file or folder that has this name, in the order of the class path. */
    @Fold
    static Resource[] findAll(String name) {
        String path = withoutSlash(normalize(name));
        Resource[] copies = Stage.isBuildTime() ? read(path) : LINKED.get(path);
        if (copies == null && exists(path)) {
            throw ResourceMisses.of(path);
        }
        Resource ofJdk = copies == null ? JdkResources.find(path) : null;
        copies = ofJdk == null ? copies : new Resource[] {ofJdk};
        return copies == null || name.endsWith("/") && copies.length > 0 && !copies[0].isFolder
                ? new Resource[0]
                : copies;
    }

    /** Whether the class path has this file or folder, linked or not. The names of classes imply most. */
    private static boolean exists(String path) {
        int dot = path.length() - CLASS_SUFFIX.length();
        boolean isClass = path.endsWith(CLASS_SUFFIX) && path.indexOf('.') == dot;
        boolean isExpected = isClass && Classes.Known.OF_INPUTS.includes(path.substring(0, dot).replace('/', '.'));
        return isExpected != unexpectedPaths().includes(path);
    }

    @Fold
    private static HashedNames unexpectedPaths() {
        return new HashedNames(hashes());
    }

    /** The contents of the first, or null if there is none. */
    @Inline
    public static byte[] find(String name) {
        Resource first = findFirst(name);
        return first == null ? null : first.contents();
    }

    @Fold
    private static Resource findFirst(String name) {
        Resource[] copies = findAll(name);
        return copies.length == 0 ? null : copies[0];
    }

    /** Null if that place has none. */
    static Resource findIn(int place, String name) {
        for (Resource copy : findAll(name)) {
            if (copy.place == place) {
                return copy;
            }
        }
        return null;
    }

    /** As {@link #findIn}, but also null if it is not linked. */
    static Resource findIfLinked(int place, String path) {
        return Stage.isBuildTime() || LINKED.get(path) != null ? findIn(place, path) : null;
    }

    /** Resolves the segments {@code .} and {@code ..}, as a JVM does in a folder of its class path. */
    static String normalize(String name) {
        return name.contains("./") || name.endsWith(".") ? PathNames.normalize(name) : name;
    }

    static String withoutSlash(String path) {
        return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    @Inline
    public static InputStream open(String path) {
        byte[] contents = find(Objects.requireNonNull(path));
        return contents == null ? null : new ByteArrayInputStream(contents);
    }

    /** The path that a name stands for when a class is asked for it. */
    @Fold
    static String resolve(Class<?> base, String name) {
        if (name.startsWith("/")) {
            return name.substring(1);
        }
        String folder = base.getPackageName().replace('.', '/');
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    /** Opens a file under the home of the JDK. Works only at build time. */
    public static DataInputStream openJdkFile(String path) throws FileNotFoundException {
        byte[] contents = readJdkFile(path);
        if (contents == null) {
            throw new FileNotFoundException(path);
        }
        return new DataInputStream(new ByteArrayInputStream(contents));
    }

    @ForEachConstant("LINKED")
    static void link(String literal) {
        for (String path : pathsEndingIn(literal)) {
            linkOnGuess(path);
        }
    }

    @ForEachConstant(value = "LINKED", skipsJdk = true)
    static void linkCompletions(String literal) {
        for (String path : pathsStartingWith(literal)) {
            linkOnGuess(path);
        }
    }

    /** Folders and class files are so many that a literal must give the whole path of one. */
    @ForEachConstant(value = "LINKED", skipsJdk = true)
    static void linkWholePath(String literal) {
        String path = withoutSlash(literal.startsWith("/") ? literal.substring(1) : literal);
        if (path.endsWith(CLASS_SUFFIX) || placesOfFolder(path).length > 0) {
            linkOnGuess(path);
        }
    }

    /** A template or a configuration may include other files. */
    @ForEachConstant("LINKED")
    static void linkIncluded(Resource resource) {
        if (resource.place != Resource.JDK && Stage.guesses()) {
            for (String name : QuotedNames.in(resource.searchable())) {
                link(name);
            }
        }
    }

    /** Links a file that the program is certain to ask for, or a folder and its files. */
    static void linkConstant(String name) {
        String path = withoutSlash(normalize(name));
        linkExactly(path);
        if (placesOfFolder(path).length > 0) {
            linkCompletions("/" + path + "/");
        }
    }

    /** For a constant name in a call that may not fold. A guess from the literal mostly links it already. */
    @Fold
    static void linkUnlessGuessed(String name) {
        if (Stage.isBuildTime() && name != null && !(Stage.guesses() && mayGuess(normalize(name)))) {
            linkConstant(name);
        }
    }

    /** The same for a call on a class that may be no constant. That is mostly {@code getClass()} of the caller. */
    @Fold
    static void linkUnlessGuessed(Class<?> caller, String name) {
        if (Stage.isBuildTime() && name != null) {
            linkUnlessGuessed(resolve(caller, name));
        }
    }

    static void linkOnGuess(String path) {
        if (mayGuess(path)) {
            linkExactly(path);
        }
    }

    /** Unlike a literal, this can name one of the JDK's own resources. */
    @Cache
    static void linkExactly(String path) {
        Resource[] copies = read(path);
        LINKED.add(path, copies.length > 0 ? copies : null);
    }

    private static Resource[] read(String path) {
        byte[][] contents = contentsAt(path);
        int[] places = placesOf(path);
        int[] folders = placesOfFolder(path);
        Resource[] copies = new Resource[places.length];
        for (int i = 0; i < copies.length; i++) {
            String module = places[i] == Resource.JDK ? JdkResources.moduleOf(path) : null;
            boolean isFolder = module == null && Arrays.binarySearch(folders, places[i]) >= 0;
            copies[i] = Resource.linked(places[i], module, path, isFolder, contents[i]);
        }
        return copies;
    }

    /** Works only at build time. */
    static int[] placesOfFolder(String path) {
        return placesOf(path.isEmpty() ? path : path.concat("/"));
    }

    @BuildTime("resources")
    private static native byte[][] contentsAt(String path);

    @BuildTime("resourcePlaces")
    static native int[] placesOf(String path);

    @BuildTime("mayGuessResource")
    private static native boolean mayGuess(String path);

    @BuildTime("resourcesEndingIn")
    public static native String[] pathsEndingIn(String tail);

    @BuildTime("resourcesStartingWith")
    private static native String[] pathsStartingWith(String literal);

    /** Null if there is none. */
    @BuildTime("jdkFile")
    public static byte[] readJdkFile(String path) {
        throw Unsupported.feature("reading the JDK's files at run time");
    }

    @BuildTime("resourceHashes")
    private static native int[] hashes();
}
