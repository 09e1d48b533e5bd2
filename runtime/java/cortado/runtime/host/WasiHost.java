package cortado.runtime.host;

import static cortado.runtime.host.HostException.check;

import cortado.runtime.Unsupported;
import java.util.ArrayList;
import java.util.List;

/** The file calls on an engine that has only WASI preview 1. What it cannot do fails. */
class WasiHost extends FileHost {
    // The bits of `oflags`, which those of OpenFile equal, and of `fdflags`, `fstflags` and `rights`.
    static final int DIRECTORY = 2;
    static final int OPEN_FLAGS = OpenFile.CREATE | DIRECTORY | OpenFile.EXCLUSIVE | OpenFile.TRUNCATE;
    private static final int APPEND = 1;
    private static final int SETS_ACCESSED = 1;
    private static final int SETS_MODIFIED = 4;
    /** {@code fd_seek}, {@code fd_sync} and {@code fd_filestat_get}. */
    private static final long BASIC_RIGHTS = 1 << 2 | 1 << 4 | 1 << 21;
    private static final long READ_RIGHTS = 1 << 1;
    /** {@code fd_write} and {@code fd_filestat_set_size}. */
    private static final long WRITE_RIGHTS = 1 << 6 | 1 << 22;
    private static final long LIST_RIGHTS = 1 << 14;

    /** In scratch memory, the count of bytes transferred follows the one {@code iovec}. */
    private static final int TRANSFERRED = 8;
    private static final int LISTING_BYTES = 256 * 1024;
    private static final int ENTRY_HEADER = 24;

    @Override
    boolean hasPermissions() {
        return false;
    }

    @Override
    int open(Location at, int flags, int permissions) throws HostException {
        HostFiles.checkCanCreateWith(permissions);
        long reading = (flags & OpenFile.READ) != 0 ? READ_RIGHTS : 0;
        long writing = (flags & OpenFile.WRITE) != 0 ? WRITE_RIGHTS : 0;
        return openWithRights(at, flags, BASIC_RIGHTS | reading | writing);
    }

    int openDirectory(Location at) throws HostException {
        return openWithRights(at, DIRECTORY, LIST_RIGHTS);
    }

    private static int openWithRights(Location at, int flags, long rights) throws HostException {
        int lookup = (flags & OpenFile.NO_FOLLOW) == 0 ? 1 : 0;
        int append = (flags & OpenFile.APPEND) != 0 ? APPEND : 0;
        int result = Memory.base();
        check(WasiFiles.open(at.folder, lookup, at.address, at.length, flags & OPEN_FLAGS, rights, 0, append, result));
        return Memory.getInt(result);
    }

    @Override
    void close(int descriptor) throws HostException {
        check(WasiFiles.close(descriptor));
    }

    @Override
    int read(int descriptor, long position, int address, int length) throws HostException {
        int vector = vector(address, length);
        check(position == CURRENT_POSITION
                ? Wasi.read(descriptor, vector, 1, vector + TRANSFERRED)
                : WasiFiles.readAt(descriptor, vector, 1, position, vector + TRANSFERRED));
        return Memory.getInt(vector + TRANSFERRED);
    }

    @Override
    int write(int descriptor, long position, int address, int length) throws HostException {
        int vector = vector(address, length);
        check(position == CURRENT_POSITION
                ? Wasi.write(descriptor, vector, 1, vector + TRANSFERRED)
                : WasiFiles.writeAt(descriptor, vector, 1, position, vector + TRANSFERRED));
        return Memory.getInt(vector + TRANSFERRED);
    }

    private static int vector(int address, int length) {
        Memory.putInt(Memory.base(), address);
        Memory.putInt(Memory.base() + 4, length);
        return Memory.base();
    }

    @Override
    FileStatus status(int descriptor) throws HostException {
        check(WasiFiles.status(descriptor, Memory.base()));
        return statusAt(Memory.base());
    }

    @Override
    FileStatus status(Location at, boolean followsLink) throws HostException {
        check(WasiFiles.status(at.folder, followsLink ? 1 : 0, at.address, at.length, Memory.base()));
        return statusAt(Memory.base());
    }

    /** Reads a {@code filestat}. */
    private static FileStatus statusAt(int address) {
        FileStatus status = new FileStatus();
        status.device = Memory.getLong(address);
        status.inode = Memory.getLong(address + 8);
        status.mode = switch (Memory.getByte(address + 16)) {
            case 1 -> FileStatus.BLOCK_DEVICE;
            case 2 -> FileStatus.CHARACTER_DEVICE;
            case 3 -> FileStatus.DIRECTORY;
            case 4 -> FileStatus.REGULAR;
            case 7 -> FileStatus.SYMBOLIC_LINK;
            default -> FileStatus.PIPE;
        };
        status.linkCount = (int) Memory.getLong(address + 24);
        status.size = Memory.getLong(address + 32);
        status.accessed = new Timestamp(0, Memory.getLong(address + 40));
        status.created = status.modified = new Timestamp(0, Memory.getLong(address + 48));
        status.changed = new Timestamp(0, Memory.getLong(address + 56));
        return status;
    }

    @Override
    void setSize(int descriptor, long size) throws HostException {
        check(WasiFiles.setSize(descriptor, size));
    }

    @Override
    void sync(int descriptor) throws HostException {
        check(WasiFiles.sync(descriptor));
    }

    @Override
    void lock(int descriptor, int kind, long position, long length) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }

    @Override
    void setTimes(Location at, Timestamp accessed, Timestamp modified) throws HostException {
        int which = (accessed == null ? 0 : SETS_ACCESSED) | (modified == null ? 0 : SETS_MODIFIED);
        check(WasiFiles.setTimes(at.folder, 0, at.address, at.length, nanos(accessed), nanos(modified), which));
    }

    /** WASI's times are unsigned. */
    private static long nanos(Timestamp time) throws HostException {
        if (time != null && (time.seconds < 0 || !time.fitsInNanos())) {
            throw new HostException(HostException.OVERFLOW);
        }
        return time == null ? 0 : time.toNanos();
    }

    @Override
    void setPermissions(Location at, int permissions) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }

    @Override
    void setOwner(Location at, int user, int group) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }

    /** Finds out by opening the file. That would disturb a pipe or a device. */
    @Override
    void checkAccess(Location at, int access) throws HostException {
        FileStatus status = status(at, true);
        if (status.isDirectory()) {
            if ((access & HostFiles.READABLE) != 0) {
                close(openDirectory(at));
            }
            if ((access & HostFiles.WRITABLE) != 0) {
                probeDirectory(at);
            }
        } else if ((access & HostFiles.EXECUTABLE) != 0) {
            throw Unsupported.feature("asking whether a file is executable on this WASI engine");
        } else if (access != 0) {
            if (!status.isRegular()) {
                throw Unsupported.feature("asking for the permissions of a pipe or device on this WASI engine");
            }
            int reading = (access & HostFiles.READABLE) != 0 ? OpenFile.READ : 0;
            int writing = (access & HostFiles.WRITABLE) != 0 ? OpenFile.WRITE : 0;
            close(open(at, reading | writing, HostFiles.DEFAULT));
        }
    }

    /** Only creating an entry shows whether a directory is writable. */
    private void probeDirectory(Location directory) throws HostException {
        String path = Location.text(directory.address, directory.length) + "/.cortado-" + Host.epochNanos();
        Location probe = new Location(directory.folder, path, Location.SECOND);
        createDirectory(probe, HostFiles.DEFAULT);
        remove(probe, true);
    }

    @Override
    DiskSpace space(Location directory) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }

    @Override
    List<String> list(Location at) throws HostException {
        int directory = openWithRights(at, DIRECTORY, LIST_RIGHTS);
        try {
            Memory.ensureScratch(LISTING_BYTES + 8);
            List<String> names = new ArrayList<>();
            int buffer = Memory.base() + 8;
            long cookie = 0;
            for (int used = LISTING_BYTES; used == LISTING_BYTES; ) {
                check(WasiFiles.readDirectory(directory, buffer, LISTING_BYTES, cookie, Memory.base()));
                used = Memory.getInt(Memory.base());
                cookie = readEntries(buffer, buffer + used, names);
            }
            return names;
        } finally {
            close(directory);
        }
    }

    /** Returns the cookie that follows the last whole entry. */
    private static long readEntries(int entry, int end, List<String> names) {
        long cookie = 0;
        while (entry + ENTRY_HEADER <= end && entry + ENTRY_HEADER + Memory.getInt(entry + 16) <= end) {
            int length = Memory.getInt(entry + 16);
            String name = Location.text(entry + ENTRY_HEADER, length);
            if (!name.equals(".") && !name.equals("..")) {
                names.add(name);
            }
            cookie = Memory.getLong(entry);
            entry += ENTRY_HEADER + length;
        }
        return cookie;
    }

    @Override
    void createDirectory(Location at, int permissions) throws HostException {
        HostFiles.checkCanCreateWith(permissions);
        check(WasiFiles.createDirectory(at.folder, at.address, at.length));
    }

    @Override
    void remove(Location at, boolean isDirectory) throws HostException {
        check(isDirectory
                ? WasiFiles.removeDirectory(at.folder, at.address, at.length)
                : WasiFiles.unlink(at.folder, at.address, at.length));
    }

    @Override
    void rename(Location from, Location to) throws HostException {
        check(WasiFiles.rename(from.folder, from.address, from.length, to.folder, to.address, to.length));
    }

    @Override
    void link(Location existing, Location link) throws HostException {
        check(WasiFiles.link(
                existing.folder, 0, existing.address, existing.length, link.folder, link.address, link.length));
    }

    @Override
    void symbolicLink(Location target, Location link) throws HostException {
        check(WasiFiles.symbolicLink(target.address, target.length, link.folder, link.address, link.length));
    }

    @Override
    String readLink(Location link) throws HostException {
        int buffer = Memory.base() + Location.SECOND;
        check(WasiFiles.readLink(link.folder, link.address, link.length, buffer, Location.MAX_LENGTH, Memory.base()));
        return Location.text(buffer, Memory.getInt(Memory.base()));
    }

    @Override
    String accountName(boolean isGroup, int id) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }

    @Override
    int accountId(boolean isGroup, Location name) throws HostException {
        throw new HostException(HostException.NOT_SUPPORTED);
    }
}
