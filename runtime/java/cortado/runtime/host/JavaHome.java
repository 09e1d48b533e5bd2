package cortado.runtime.host;

import cortado.runtime.NotLinked;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.jrt.JdkImage;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.loader.Resources;
import java.util.ArrayList;
import java.util.List;

/**
 * The folder that {@code java.home} names unless {@code -D} sets it. It has the few files by which tools recognise a
 * JDK, read-only. Any other path below it is left to the host.
 */
public final class JavaHome {
    public static final String PATH = "/jdk";

    private static final String RELEASE = "release";
    private static final String IMAGE = "lib/modules";
    private static final String[] FILES = {"lib/ct.sym", "lib/jrt-fs.jar", IMAGE, RELEASE};

    /** Before the name of a file, it makes the text that links the file's contents. */
    private static final String LINK_PREFIX = "java.home/";

    private static final Table<String, byte[]> CONTENTS = new Table<>();

    /** Whether the program shows any interest in the JDK's files. */
    @Cache
    private static boolean isLinked;

    private JavaHome() {}

    @ForEachConstant(value = "isLinked", skipsJdk = true, isGuess = false, containing = "java.home")
    static void findProperty(String literal) {
        if (literal.contains("java.home")) {
            isLinked = true;
        }
    }

    @ForEachConstant(value = "CONTENTS", skipsJdk = true, containing = LINK_PREFIX)
    static void linkContents(String literal) {
        String name = literal.startsWith(LINK_PREFIX) ? literal.substring(LINK_PREFIX.length()) : "";
        if (!name.equals(IMAGE) && sizeOf(name) >= 0) {
            CONTENTS.add(name, Resources.readJdkFile(name));
        }
    }

    /** Whether a path names the folder, or one of its own files or folders. */
    public static boolean has(String path) {
        return (isLinked || JdkImage.isLinked()) && isOwn(nameOf(path));
    }

    /** The same for an absolute path below the folder, whether or not the folder is linked. */
    public static boolean wouldHave(String path) {
        return isOwn(PathNames.below(PATH, PathNames.normalize(path)));
    }

    private static boolean isOwn(String name) {
        return name != null && (isFolder(name) || sizeOf(name) >= 0);
    }

    /** The part below the folder, or null for a path outside it. */
    private static String nameOf(String path) {
        return PathNames.below(PATH, PathNames.normalize(WorkingDirectory.resolve(path)));
    }

    private static boolean isFolder(String name) {
        return name.equals(".") || name.equals("lib");
    }

    /** Negative if there is no such file. */
    private static long sizeOf(String name) {
        for (int i = 0; i < FILES.length; i++) {
            if (FILES[i].equals(name)) {
                return sizes()[i];
            }
        }
        return -1;
    }

    @Fold
    private static long[] sizes() {
        long[] sizes = new long[FILES.length];
        for (int i = 0; i < FILES.length; i++) {
            sizes[i] = sizeInJdk(FILES[i]);
        }
        return sizes;
    }

    static FileStatus status(String path) {
        String name = nameOf(path);
        int mode = isFolder(name) ? FileStatus.DIRECTORY | 0555 : FileStatus.REGULAR | 0444;
        FileStatus status = FileStatus.standIn(PATH + "/" + name, mode);
        status.size = Math.max(sizeOf(name), 0);
        return status;
    }

    static List<String> list(String path) throws HostException {
        String folder = nameOf(path);
        HostException.check(isFolder(folder) ? 0 : HostException.NOT_DIRECTORY);
        List<String> names = new ArrayList<>();
        for (String file : FILES) {
            String rest = folder.equals(".") ? file : PathNames.below(folder, file);
            String name = rest == null || sizeOf(file) < 0 ? null : PathNames.split(rest).get(0);
            if (name != null && !names.contains(name)) {
                names.add(name);
            }
        }
        return names;
    }

    /** Nothing for a folder. */
    static byte[] contents(String path) {
        String name = nameOf(path);
        if (name.equals(IMAGE)) {
            throw Unsupported.feature("reading the bytes of " + path + "; use the jrt file system");
        }
        byte[] contents = isFolder(name) ? new byte[0] : name.equals(RELEASE) ? release() : CONTENTS.get(name);
        if (contents == null) {
            throw NotLinked.error("the JDK's file " + name, LINK_PREFIX + name);
        }
        return contents;
    }

    @Fold
    private static byte[] release() {
        return Resources.readJdkFile(RELEASE);
    }

    @BuildTime("jdkFileSize")
    private static native long sizeInJdk(String name);
}
