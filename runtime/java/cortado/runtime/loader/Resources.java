package cortado.runtime.loader;

import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.util.Objects;

/** Finds resources by path. At run time there are those that one of the program's literals ends or begins. */
public final class Resources {
    private static final Table<String, byte[][]> LINKED = new Table<>();

    private Resources() {}

    /** The contents of each resource that has this path, in the order of the class path. */
    @Fold
    static byte[][] findAll(String path) {
        byte[][] copies = Stage.isBuildTime() ? read(path) : LINKED.get(path);
        if (copies == null) {
            if (NotLinked.isAmong(hashes(), path)) {
                throw NotLinked.error("the resource " + path + " was not linked; build with --resource '" + path + "'");
            }
            return new byte[0][];
        }
        return copies;
    }

    /** Null if there is none. */
    @Fold
    public static byte[] find(String path) {
        byte[][] copies = findAll(path);
        return copies.length == 0 ? null : copies[0];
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
            linkExactly(path);
        }
    }

    @ForEachConstant(value = "LINKED", skipsJdk = true)
    static void linkCompletions(String literal) {
        for (String path : pathsStartingWith(literal)) {
            linkExactly(path);
        }
    }

    /** Unlike a literal, this can name one of the JDK's own resources. */
    static void linkExactly(String path) {
        LINKED.add(path, read(path));
    }

    @BuildTime("resources")
    private static native byte[][] read(String path);

    @BuildTime("resourcesEndingIn")
    public static native String[] pathsEndingIn(String tail);

    @BuildTime("resourcesStartingWith")
    private static native String[] pathsStartingWith(String literal);

    @BuildTime("jdkFile")
    private static byte[] readJdkFile(String path) {
        throw Unsupported.feature("reading the JDK's files at run time");
    }

    @Fold
    @BuildTime("resourceHashes")
    private static native int[] hashes();
}
