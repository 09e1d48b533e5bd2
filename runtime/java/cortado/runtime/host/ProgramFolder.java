package cortado.runtime.host;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import java.io.IOException;

/**
 * The folder in which the elements of the class path appear to lie, as JARs. Every other name in it is that of a file
 * in the folder of the module, so a program finds what is installed beside it.
 */
public final class ProgramFolder {
    public static final String PATH = "/cortado-resources";

    /** Whether the program can learn where its JARs are. If it cannot, the folder is not linked. */
    @Cache
    private static boolean isKnown;

    private static String hostPath;

    private ProgramFolder() {}

    /** What reading the bytes of a JAR throws. A module holds only some of its files. */
    @SuppressWarnings("serial")
    public static final class ArchiveException extends IOException {
        public final int place;

        ArchiveException(String path) {
            super("cortado does not support reading the bytes of " + path + ", which stands for an element of the "
                    + "class path; open it with JarFile, JarInputStream or FileSystems.newFileSystem");
            place = placeOf(path);
        }
    }

    /** Always folded, so that the folder is there before the program first uses a file. */
    @Fold
    public static void reveal() {
        isKnown = true;
    }

    @ForEachConstant(value = "isKnown", skipsJdk = true, isGuess = false, containing = "java.class.path")
    static void findProperty(String literal) {
        isKnown |= literal.equals("java.class.path");
    }

    public static boolean isKnown() {
        return isKnown;
    }

    @Fold
    @BuildTime("elementCount")
    public static native int archiveCount();

    /** The path of the JAR for an element of the class path. Those count from 1. */
    public static String archiveOf(int place) {
        return PATH + "/" + place + ".jar";
    }

    /** The value of {@code java.class.path}. */
    public static String classPath() {
        StringBuilder paths = new StringBuilder();
        for (int place = 1; place <= archiveCount(); place++) {
            paths.append(place > 1 ? ":" : "").append(archiveOf(place));
        }
        return paths.toString();
    }

    /** The element of the class path that a path names, or 0. */
    public static int placeOf(String path) {
        if (isKnown && path.startsWith(PATH)) {
            String normal = PathNames.normalize(path);
            for (int place = 1; place <= archiveCount(); place++) {
                if (normal.equals(archiveOf(place))) {
                    return place;
                }
            }
        }
        return 0;
    }

    static boolean isArchive(String path) {
        return isKnown && placeOf(path) > 0;
    }

    /** The host's name for an absolute path. */
    static String translate(String path) throws HostException {
        String rest = isKnown ? PathNames.below(PATH, path) : null;
        if (rest == null) {
            return path;
        } else if (isArchive(path)) {
            throw new HostException(HostException.READ_ONLY);
        }
        return PathNames.resolve(hostPath, rest);
    }

    /** Asks the host where the folder is. That takes all of scratch memory, so it must not wait for a path. */
    static void locate() {
        if (isKnown) {
            String folder = Environment.programFolder();
            hostPath = PathNames.resolve(WorkingDirectory.ofHost(), folder == null ? "" : PathNames.tidy(folder));
        }
    }
}
