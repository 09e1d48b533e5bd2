package cortado.runtime.io;

import cortado.runtime.Release;
import cortado.runtime.Stage;
import cortado.runtime.Unsupported;
import cortado.runtime.host.DiskSpace;
import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.JavaHome;
import cortado.runtime.host.Links;
import cortado.runtime.host.OpenFile;
import cortado.runtime.host.PathNames;
import cortado.runtime.host.Timestamp;
import cortado.runtime.host.WorkingDirectory;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.File;
import java.io.IOException;

/** What {@code java.io.File} asks of a file system: the public methods override those of the JDK's hidden class. */
final class FileOperations extends FileSystemPatch {
    private static final int EXISTS = 1;
    private static final int REGULAR = 2;
    private static final int DIRECTORY = 4;
    private static final int HIDDEN = 8;
    private static final int TOTAL_SPACE = 0;
    private static final int FREE_SPACE = 1;
    /** Multiplies a kind of access into the permission bits of the owner, and of everybody. */
    private static final int OWNER = 0100;
    private static final int EVERYBODY = 0111;

    @Patch("java/io/DefaultFileSystem")
    static final class DefaultPatch {
        @Replace
        static FileSystemPatch getFileSystem() {
            return new FileOperations();
        }
    }

    /** Null if the file cannot exist. Since JDK 25 the empty path is the working directory. */
    private static String pathOf(File file) {
        return file.getPath().isEmpty() && Release.feature() < 25 ? null : file.getPath();
    }

    /** At build time the JDK's initialisers look under its home for files that override their data, and find none. */
    private static FileStatus statusOf(File file) {
        String path = pathOf(file);
        if (path == null || Stage.isBuildTime() && isOptionalFileOfJdk(path)) {
            return null;
        }
        return HostFiles.find(path, true);
    }

    private static boolean isOptionalFileOfJdk(String path) {
        return path.startsWith(SystemProperties.initial("java.home") + "/") && !JavaHome.wouldHave(path);
    }

    public char getSeparator() {
        return '/';
    }

    public char getPathSeparator() {
        return ':';
    }

    public String normalize(String path) {
        return PathNames.tidy(path);
    }

    public int prefixLength(String path) {
        return PathNames.isAbsolute(path) ? 1 : 0;
    }

    public String resolve(String parent, String child) {
        // Before JDK 21 a child that was only a slash left one at the end.
        if (Release.feature() < 21 && child.equals("/") && !parent.equals("/")) {
            return parent + child;
        }
        return child.isEmpty() ? parent : PathNames.tidy(parent + "/" + child);
    }

    public String getDefaultParent() {
        return "/";
    }

    public String fromURIPath(String path) {
        return PathNames.tidy(path);
    }

    public boolean isAbsolute(File file) {
        return PathNames.isAbsolute(file.getPath());
    }

    public boolean isInvalid(File file) {
        return file.getPath().indexOf(0) >= 0;
    }

    public String resolve(File file) {
        return WorkingDirectory.resolve(file.getPath());
    }

    public String canonicalize(String path) throws IOException {
        try {
            return Links.resolve(path);
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    public int getBooleanAttributes(File file) {
        FileStatus status = statusOf(file);
        int kind = status == null ? 0 : EXISTS | (status.isRegular() ? REGULAR : status.isDirectory() ? DIRECTORY : 0);
        return kind | (file.getName().startsWith(".") ? HIDDEN : 0);
    }

    public boolean checkAccess(File file, int access) {
        try {
            if (statusOf(file) == null) {
                return false;
            }
            HostFiles.checkAccess(file.getPath(), access);
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public boolean setPermission(File file, int access, boolean enables, boolean isForOwnerOnly) {
        FileStatus status = statusOf(file);
        if (status == null) {
            return false;
        }
        if (!HostFiles.hasPermissions()) {
            // Only a request that changes nothing can succeed.
            boolean isKnown = access != HostFiles.EXECUTABLE || status.isDirectory();
            return enables && isForOwnerOnly && isKnown && checkAccess(file, access);
        }
        int bits = access * (isForOwnerOnly ? OWNER : EVERYBODY);
        int permissions = enables ? status.permissions() | bits : status.permissions() & ~bits;
        try {
            HostFiles.setPermissions(file.getPath(), permissions);
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public boolean setReadOnly(File file) {
        return setPermission(file, HostFiles.WRITABLE, false, false);
    }

    public long getLastModifiedTime(File file) {
        FileStatus status = statusOf(file);
        return status == null ? 0 : status.modified.toMillis();
    }

    public boolean setLastModifiedTime(File file, long millis) {
        try {
            if (pathOf(file) == null) {
                return false;
            }
            HostFiles.setTimes(file.getPath(), true, null, Timestamp.ofMillis(millis));
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public long getLength(File file) {
        FileStatus status = statusOf(file);
        return status == null ? 0 : status.size;
    }

    public boolean createFileExclusively(String path) throws IOException {
        try {
            if (path.isEmpty()) {
                throw new HostException(HostException.NO_ENTRY);
            }
            OpenFile.open(path, OpenFile.WRITE | OpenFile.CREATE | OpenFile.EXCLUSIVE, HostFiles.DEFAULT).close();
            return true;
        } catch (HostException e) {
            if (HostFiles.find(path, false) == null || path.isEmpty()) {
                throw e.asIoException();
            }
            return false;
        }
    }

    public boolean delete(File file) {
        try {
            HostFiles.remove(file.getPath());
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public String[] list(File file) {
        try {
            return pathOf(file) == null ? null : HostFiles.list(file.getPath()).toArray(new String[0]);
        } catch (HostException e) {
            return null;
        }
    }

    public boolean createDirectory(File file) {
        try {
            HostFiles.createDirectory(file.getPath(), HostFiles.DEFAULT);
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public boolean rename(File file, File target) {
        if (file.getPath().isEmpty() || target.getPath().isEmpty()) {
            return false;
        }
        try {
            HostFiles.rename(file.getPath(), target.getPath());
            return true;
        } catch (HostException e) {
            return false;
        }
    }

    public File[] listRoots() {
        return new File[] {new File("/")};
    }

    /** Zero, as {@code File} specifies, if there is no such file. */
    public long getSpace(File file, int kind) {
        try {
            if (pathOf(file) == null) {
                return 0;
            }
            DiskSpace space = HostFiles.space(file.getPath());
            return kind == TOTAL_SPACE ? space.total : kind == FREE_SPACE ? space.free : space.usable;
        } catch (HostException e) {
            if (e.number == HostException.NOT_REACHABLE && statusOf(file) != null) {
                throw Unsupported.feature("the free space of " + file + ", which no --dir covers");
            }
            return 0;
        }
    }

    public int getNameMax(String folder) {
        return 255;
    }

    public int compare(File first, File second) {
        return first.getPath().compareTo(second.getPath());
    }

    /** As {@code File.hashCode} specifies it. */
    public int hashCode(File file) {
        return file.getPath().hashCode() ^ 1234321;
    }
}
