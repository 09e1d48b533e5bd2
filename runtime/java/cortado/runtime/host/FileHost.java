package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.RunTimeOnly;
import java.util.List;

/**
 * The host's system calls on files: {@link PosixHost} on cortado's own hosts, and {@link WasiHost} or
 * {@link ComponentFiles} on any other engine. Each call overwrites the scratch memory below {@link Location#FIRST}.
 */
abstract class FileHost {
    /** In place of a position: the descriptor's own, which is all that a pipe has. */
    static final long CURRENT_POSITION = -1;

    private static FileHost chosen;

    @RunTimeOnly
    static FileHost get() {
        if (chosen == null) {
            // A component that may go to another host cannot even ask, since it would need an import for that.
            boolean mayAsk = !Target.isComponent || Target.isEmbedded;
            boolean isPosix = Target.isJavaScript || mayAsk && PosixHost.isAvailable();
            chosen = isPosix ? new PosixHost() : Target.isComponent ? new ComponentFiles() : new WasiHost();
        }
        return chosen;
    }

    abstract boolean hasPermissions();

    /** Takes the flags of {@link OpenFile}, and returns a descriptor. */
    abstract int open(Location at, int flags, int permissions) throws HostException;

    abstract void close(int descriptor) throws HostException;

    /** Returns the number of bytes read, which is 0 at the end of the file. */
    abstract int read(int descriptor, long position, int address, int length) throws HostException;

    /** Returns the number of bytes written. */
    abstract int write(int descriptor, long position, int address, int length) throws HostException;

    abstract FileStatus status(int descriptor) throws HostException;

    abstract void setSize(int descriptor, long size) throws HostException;

    abstract void sync(int descriptor) throws HostException;

    /** Takes or releases a record lock without waiting. A length of 0 reaches to any end of the file. */
    abstract void lock(int descriptor, int kind, long position, long length) throws HostException;

    abstract FileStatus status(Location at, boolean followsLink) throws HostException;

    /** Does not follow a link. A time of null stays as it is. */
    abstract void setTimes(Location at, Timestamp accessed, Timestamp modified) throws HostException;

    abstract void setPermissions(Location at, int permissions) throws HostException;

    /** Does not follow a link. An ID of -1 stays as it is. */
    abstract void setOwner(Location at, int user, int group) throws HostException;

    abstract void checkAccess(Location at, int access) throws HostException;

    abstract DiskSpace space(Location directory) throws HostException;

    /** The names in a directory, without {@code .} and {@code ..}. */
    abstract List<String> list(Location directory) throws HostException;

    abstract void createDirectory(Location at, int permissions) throws HostException;

    abstract void remove(Location at, boolean isDirectory) throws HostException;

    abstract void rename(Location from, Location to) throws HostException;

    abstract void link(Location existing, Location link) throws HostException;

    abstract void symbolicLink(Location target, Location link) throws HostException;

    abstract String readLink(Location link) throws HostException;

    abstract String accountName(boolean isGroup, int id) throws HostException;

    abstract int accountId(boolean isGroup, Location name) throws HostException;
}
