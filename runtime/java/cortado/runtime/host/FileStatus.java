package cortado.runtime.host;

/** POSIX's {@code stat}. The permissions and owners mean something only if {@link HostFiles#hasPermissions}. */
public final class FileStatus {
    // The file types in a mode.
    static final int PIPE = 0010000;
    static final int CHARACTER_DEVICE = 0020000;
    static final int DIRECTORY = 0040000;
    static final int BLOCK_DEVICE = 0060000;
    static final int REGULAR = 0100000;
    static final int SYMBOLIC_LINK = 0120000;
    private static final int TYPE = 0170000;

    public int mode;
    public long device;
    public long inode;
    public int linkCount;
    public int user;
    public int group;
    public long size;
    public Timestamp accessed;
    public Timestamp modified;
    public Timestamp changed;
    /** The same as {@link #modified} where the file system does not record it. */
    public Timestamp created;

    /** A read-only directory that stands for an ancestor of a preopened folder, which the host does not show. */
    static FileStatus ofAncestor(String path) {
        return standIn(path, DIRECTORY | 0555);
    }

    /** A JAR of the {@link ProgramFolder}. */
    static FileStatus ofArchive(String path) {
        return standIn(PathNames.normalize(path), REGULAR | 0444);
    }

    static FileStatus standIn(String path, int mode) {
        FileStatus status = new FileStatus();
        status.mode = mode;
        status.device = -1;
        status.inode = path.hashCode();
        status.linkCount = 1;
        status.accessed = status.modified = status.changed = status.created = new Timestamp(0, 0);
        return status;
    }

    public int permissions() {
        return mode & ~TYPE;
    }

    public boolean isDirectory() {
        return (mode & TYPE) == DIRECTORY;
    }

    public boolean isRegular() {
        return (mode & TYPE) == REGULAR;
    }

    boolean isPipe() {
        return (mode & TYPE) == PIPE;
    }

    public boolean isLink() {
        return (mode & TYPE) == SYMBOLIC_LINK;
    }

    public boolean isCharacterDevice() {
        return (mode & TYPE) == CHARACTER_DEVICE;
    }

    public boolean isDevice() {
        return isCharacterDevice() || (mode & TYPE) == BLOCK_DEVICE;
    }

    public boolean isSameFile(FileStatus other) {
        return device == other.device && inode == other.inode;
    }
}
