package cortado.runtime.host;


/** What the host knows of a file. Times are nanoseconds since the epoch. */
public final class FileStatus {
    private static final int DIRECTORY = 3;
    private static final int REGULAR = 4;
    private static final int SYMBOLIC_LINK = 7;

    private int type = DIRECTORY;
    public long device;
    public long inode;
    public long size;
    public long accessed;
    public long modified;

    /** A directory of which only the path is known. */
    FileStatus(String path) {
        device = -1;
        inode = path.hashCode();
    }

    /** Reads WASI's {@code filestat}. */
    FileStatus(int address) {
        device = Memory.getLong(address);
        inode = Memory.getLong(address + 8);
        type = Memory.getByte(address + 16);
        size = Memory.getLong(address + 32);
        accessed = Memory.getLong(address + 40);
        modified = Memory.getLong(address + 48);
    }

    public boolean isDirectory() {
        return type == DIRECTORY;
    }

    public boolean isRegular() {
        return type == REGULAR;
    }

    public boolean isLink() {
        return type == SYMBOLIC_LINK;
    }

    public boolean isSameFile(FileStatus other) {
        return device == other.device && inode == other.inode;
    }
}
