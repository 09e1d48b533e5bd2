package cortado.runtime.host;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.SystemProperties;
import java.util.List;

/** The host's files, by their tidy paths. */
public final class HostFiles {
    /** In place of the permissions of a new file: whatever the host's umask allows. */
    public static final int DEFAULT = -1;
    /** In place of a user or group ID that is to stay as it is. */
    public static final int UNCHANGED = -1;

    // The kinds of access, which are also the bits of one class of users in the permissions.
    public static final int EXECUTABLE = 1;
    public static final int WRITABLE = 2;
    public static final int READABLE = 4;

    static final String ADVICE_TO_DECLARE_PRIVATE =
            "; if no other user or process shares the program's folders, build with -D cortado.files.private=true";

    private HostFiles() {}

    /** Whether the host knows the permissions and owners of files. */
    public static boolean hasPermissions() {
        return FileHost.get().hasPermissions();
    }

    /** Whether the user has declared that files need no protection from other users and processes. */
    static boolean arePrivate() {
        return "true".equals(SystemProperties.initial("cortado.files.private"));
    }

    /** Throws if a file that is created with these permissions could be more exposed than they say. */
    public static void checkCanCreateWith(int permissions) {
        if (permissions != DEFAULT && !hasPermissions() && !arePrivate()) {
            throw Unsupported.feature("the permissions of a temporary, copied or restricted file on this WASI engine"
                    + ADVICE_TO_DECLARE_PRIVATE);
        }
    }

    public static FileStatus status(String path, boolean followsLink) throws HostException {
        if (JavaHome.has(path)) {
            return JavaHome.status(path);
        }
        try {
            return Links.status(path, followsLink);
        } catch (HostException e) {
            if (ProgramFolder.isArchive(path)) {
                return FileStatus.ofArchive(path);
            } else if (Location.isAncestorOfFolder(path)) {
                return FileStatus.ofAncestor(PathNames.normalize(WorkingDirectory.resolve(path)));
            }
            throw e;
        }
    }

    /** Null if there is no such file, or the host refuses to say. */
    public static FileStatus find(String path, boolean followsLink) {
        try {
            return status(path, followsLink);
        } catch (HostException e) {
            return null;
        }
    }

    /** A time of null stays as it is. */
    public static void setTimes(String path, boolean followsLink, Timestamp accessed, Timestamp modified)
            throws HostException {
        // A pending change to a mapped buffer would set the time again.
        SharedMappings.flush();
        FileHost.get().setTimes(locateTarget(path, followsLink), accessed, modified);
    }

    public static void setPermissions(String path, int permissions) throws HostException {
        FileHost.get().setPermissions(locate(path, true), permissions);
    }

    public static void setOwner(String path, boolean followsLink, int user, int group) throws HostException {
        FileHost.get().setOwner(locateTarget(path, followsLink), user, group);
    }

    /** Throws unless the file exists and allows all these kinds of access. */
    public static void checkAccess(String path, int access) throws HostException {
        if (JavaHome.has(path)) {
            HostException.check((access & ~JavaHome.status(path).permissions()) != 0 ? HostException.ACCESS : 0);
        } else if (ProgramFolder.isArchive(path) || Location.isAncestorOfFolder(path) && !Location.isInFolder(path)) {
            HostException.check((access & WRITABLE) != 0 ? HostException.ACCESS : 0);
        } else {
            FileHost.get().checkAccess(locate(path, true), access);
        }
    }

    /** The sizes of the file system that holds a file. */
    public static DiskSpace space(String path) throws HostException {
        String directory = status(path, true).isDirectory() ? path : PathNames.normalize(Links.resolve(path) + "/..");
        try {
            return FileHost.get().space(locate(directory, true));
        } catch (HostException e) {
            if (e.number == HostException.NOT_SUPPORTED) {
                throw Unsupported.feature("the size and free space of a file system on this host");
            }
            throw e;
        }
    }

    /** The names in a directory, without {@code .} and {@code ..}. */
    public static List<String> list(String path) throws HostException {
        return JavaHome.has(path) ? JavaHome.list(path) : FileHost.get().list(locate(path, true));
    }

    public static void createDirectory(String path, int permissions) throws HostException {
        if (Location.isAncestorOfFolder(path)) {
            throw new HostException(HostException.EXISTS);
        }
        FileHost.get().createDirectory(locate(path, false), permissions);
    }

    /** Removes a file, a link or an empty directory. */
    public static void remove(String path) throws HostException {
        // The empty path would resolve to the working directory.
        String named = path.isEmpty() ? "." : path;
        boolean isDirectory = status(named, false).isDirectory();
        FileHost.get().remove(locate(named, false), isDirectory);
    }

    public static void rename(String path, String newPath) throws HostException {
        // Renaming is how a program publishes a finished file.
        SharedMappings.flush();
        String to = Links.reachable(newPath, false);
        FileHost.get().rename(locate(path, false), Location.of(to, Location.SECOND));
    }

    public static void link(String path, String existing) throws HostException {
        String link = Links.reachable(path, false);
        FileHost.get().link(locate(existing, false), Location.of(link, Location.SECOND));
    }

    public static void symbolicLink(String path, String target) throws HostException {
        Location link = locate(path, false);
        FileHost.get().symbolicLink(new Location(0, target, Location.SECOND), link);
    }

    public static String readLink(String path) throws HostException {
        return PathNames.tidy(FileHost.get().readLink(locate(path, false)));
    }

    /** The name of a user or group. */
    public static String accountName(boolean isGroup, int id) throws HostException {
        return FileHost.get().accountName(isGroup, id);
    }

    public static int accountId(boolean isGroup, String name) throws HostException {
        return FileHost.get().accountId(isGroup, new Location(0, name, Location.FIRST));
    }

    static Location locate(String path, boolean followsLink) throws HostException {
        HostException.check(JavaHome.has(path) ? HostException.READ_ONLY : 0);
        return Location.of(Links.reachable(path, followsLink), Location.FIRST);
    }

    /** For a host call that never follows a link itself. */
    private static Location locateTarget(String path, boolean followsLink) throws HostException {
        return locate(followsLink && status(path, false).isLink() ? Links.resolve(path) : path, false);
    }
}
