package cortado.runtime.host;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The file calls of a component, on {@code wasi:filesystem}. A descriptor is the host's handle plus {@link #STREAMS}.
 * Results go to the start of scratch memory, and only the lists and strings in them to the arena. WASI 0.2 lacks what
 * preview 1 lacks, so those calls are inherited.
 */
final class ComponentFiles extends WasiHost {
    /** The number of standard streams, whose descriptors come first. */
    private static final int STREAMS = 3;

    // The bits of `descriptor-flags`, and a case of `new-timestamp`.
    private static final int READS = 1;
    private static final int WRITES = 2;
    private static final int GIVEN_TIME = 2;

    /** The number in {@link HostException} of each case of {@code error-code}. */
    private static final byte[] ERROR_NUMBERS = {
        2, 6, 7, 8, 10, 16, 19, 20, 22, 25, 26, 27, 28, 29, 31, 32, 34, 35, 37,
        43, 44, 46, 48, 51, 54, 55, 56, 58, 59, 60, 61, 63, 64, 69, 70, 74, 75,
    };

    /** By descriptor, how far a device has been read. The host keeps no positions. */
    private long[] positions = new long[0];

    /** Throws if the last result is an error, and else gives the address of its value, which has this alignment. */
    private static int check(int alignment) throws HostException {
        int value = Memory.base() + alignment;
        if (Memory.getByte(Memory.base()) != 0) {
            throw new HostException(ERROR_NUMBERS[Memory.getByte(value)]);
        }
        return value;
    }

    private static int handle(int descriptor) throws HostException {
        HostException.check(descriptor < STREAMS ? HostException.INVALID : 0);
        return descriptor - STREAMS;
    }

    @Override
    int open(Location at, int flags, int permissions) throws HostException {
        HostFiles.checkCanCreateWith(permissions);
        int access = ((flags & OpenFile.READ) != 0 ? READS : 0) | ((flags & OpenFile.WRITE) != 0 ? WRITES : 0);
        int follows = (flags & OpenFile.NO_FOLLOW) == 0 ? 1 : 0;
        WasiFilesystem.open(at.folder, follows, at.address, at.length, flags & OPEN_FLAGS, access, Memory.base());
        int descriptor = Memory.getInt(check(4)) + STREAMS;
        if (descriptor >= positions.length) {
            positions = Arrays.copyOf(positions, 2 * descriptor);
        }
        positions[descriptor] = 0;
        return descriptor;
    }

    @Override
    int openDirectory(Location at) throws HostException {
        return open(at, DIRECTORY | OpenFile.READ, HostFiles.DEFAULT);
    }

    @Override
    void close(int descriptor) throws HostException {
        WasiFilesystem.drop(handle(descriptor));
    }

    @Override
    int read(int descriptor, long position, int address, int length) throws HostException {
        int file = handle(descriptor);
        long start = position == CURRENT_POSITION ? positions[descriptor] : position;
        Canonical.enter();
        try {
            WasiFilesystem.read(file, Math.min(length, OpenFile.CHUNK), start, Memory.base());
            int list = check(4);
            int count = Memory.getInt(list + 4);
            Memory.copy(address, Memory.getInt(list), count);
            positions[descriptor] += position == CURRENT_POSITION ? count : 0;
            return count;
        } finally {
            Canonical.leave();
        }
    }

    @Override
    int write(int descriptor, long position, int address, int length) throws HostException {
        if (position == CURRENT_POSITION) {
            return append(handle(descriptor), address, length);
        }
        WasiFilesystem.write(handle(descriptor), address, length, position, Memory.base());
        return (int) Memory.getLong(check(8));
    }

    /** Only a stream can write at the end of a file, wherever other writers have left that. */
    private static int append(int file, int address, int length) throws HostException {
        WasiFilesystem.append(file, Memory.base());
        int stream = Memory.getInt(check(4));
        try {
            int count = Math.min(length, WasiStreams.BLOCKING_WRITE_LIMIT);
            WasiStreams.writeBlocking(stream, address, count, Memory.base());
            if (Memory.getByte(Memory.base()) != 0) {
                throw new HostException(numberOfStreamError(WasiStreams.errorAt(Memory.base() + 4)));
            }
            return count;
        } finally {
            WasiStreams.dropOutput(stream);
        }
    }

    private static int numberOfStreamError(int error) {
        if (error == WasiStreams.CLOSED) {
            return HostException.BROKEN_PIPE;
        }
        WasiFilesystem.errorCode(error, Memory.base());
        WasiStreams.dropError(error);
        boolean isKnown = Memory.getByte(Memory.base()) != 0;
        return isKnown ? ERROR_NUMBERS[Memory.getByte(Memory.base() + 1)] : HostException.INPUT_OUTPUT;
    }

    /** The host does not say what a standard stream is connected to. */
    @Override
    FileStatus status(int descriptor) throws HostException {
        if (descriptor < STREAMS) {
            return FileStatus.standIn("", FileStatus.PIPE);
        }
        WasiFilesystem.status(handle(descriptor), Memory.base());
        FileStatus status = statusAt(check(8));
        WasiFilesystem.identity(handle(descriptor), Memory.base());
        return identify(status, check(8));
    }

    @Override
    FileStatus status(Location at, boolean followsLink) throws HostException {
        int follows = followsLink ? 1 : 0;
        WasiFilesystem.status(at.folder, follows, at.address, at.length, Memory.base());
        FileStatus status = statusAt(check(8));
        WasiFilesystem.identity(at.folder, follows, at.address, at.length, Memory.base());
        return identify(status, check(8));
    }

    /** Reads a {@code descriptor-stat}. */
    private static FileStatus statusAt(int address) {
        FileStatus status = new FileStatus();
        status.mode = switch (Memory.getByte(address)) {
            case 1 -> FileStatus.BLOCK_DEVICE;
            case 2 -> FileStatus.CHARACTER_DEVICE;
            case 3 -> FileStatus.DIRECTORY;
            case 5 -> FileStatus.SYMBOLIC_LINK;
            case 6 -> FileStatus.REGULAR;
            default -> FileStatus.PIPE;
        };
        status.linkCount = (int) Memory.getLong(address + 8);
        status.size = Memory.getLong(address + 16);
        status.accessed = timeAt(address + 24);
        status.created = status.modified = timeAt(address + 48);
        status.changed = timeAt(address + 72);
        return status;
    }

    /** Reads an {@code option<datetime>}. Java too has the epoch for a time that the file system does not record. */
    private static Timestamp timeAt(int address) {
        boolean isKnown = Memory.getByte(address) != 0;
        return isKnown ? new Timestamp(Memory.getLong(address + 8), Memory.getInt(address + 16)) : new Timestamp(0, 0);
    }

    /** A hash stands in for the inode. WASI shows no devices, so all files seem to be on one. */
    private static FileStatus identify(FileStatus status, int hash) {
        status.inode = Memory.getLong(hash);
        return status;
    }

    @Override
    void setSize(int descriptor, long size) throws HostException {
        WasiFilesystem.setSize(handle(descriptor), size, Memory.base());
        check(1);
    }

    @Override
    void sync(int descriptor) throws HostException {
        WasiFilesystem.sync(handle(descriptor), Memory.base());
        check(1);
    }

    @Override
    void setTimes(Location at, Timestamp accessed, Timestamp modified) throws HostException {
        Timestamp access = checkTime(accessed);
        Timestamp change = checkTime(modified);
        WasiFilesystem.setTimes(
                at.folder, 0, at.address, at.length,
                accessed == null ? 0 : GIVEN_TIME, access.seconds, (int) access.nanos,
                modified == null ? 0 : GIVEN_TIME, change.seconds, (int) change.nanos, Memory.base());
        check(1);
    }

    /** WASI's times are unsigned. */
    private static Timestamp checkTime(Timestamp time) throws HostException {
        HostException.check(time != null && time.seconds < 0 ? HostException.OVERFLOW : 0);
        return time == null ? new Timestamp(0, 0) : time;
    }

    @Override
    List<String> list(Location at) throws HostException {
        int directory = openDirectory(at);
        try {
            WasiFilesystem.list(handle(directory), Memory.base());
            int listing = Memory.getInt(check(4));
            try {
                List<String> names = new ArrayList<>();
                for (String name; (name = nextName(listing)) != null; ) {
                    names.add(name);
                }
                return names;
            } finally {
                WasiFilesystem.dropListing(listing);
            }
        } finally {
            close(directory);
        }
    }

    /** Null after the last entry. */
    private static String nextName(int listing) throws HostException {
        Canonical.enter();
        try {
            WasiFilesystem.nextEntry(listing, Memory.base());
            int entry = check(4);
            return Memory.getByte(entry) == 0 ? null : Canonical.stringAt(entry + 8);
        } finally {
            Canonical.leave();
        }
    }

    @Override
    void createDirectory(Location at, int permissions) throws HostException {
        HostFiles.checkCanCreateWith(permissions);
        WasiFilesystem.createDirectory(at.folder, at.address, at.length, Memory.base());
        check(1);
    }

    @Override
    void remove(Location at, boolean isDirectory) throws HostException {
        if (isDirectory) {
            WasiFilesystem.removeDirectory(at.folder, at.address, at.length, Memory.base());
        } else {
            WasiFilesystem.unlink(at.folder, at.address, at.length, Memory.base());
        }
        check(1);
    }

    @Override
    void rename(Location from, Location to) throws HostException {
        WasiFilesystem.rename(from.folder, from.address, from.length, to.folder, to.address, to.length, Memory.base());
        check(1);
    }

    @Override
    void link(Location file, Location link) throws HostException {
        WasiFilesystem.link(
                file.folder, 0, file.address, file.length, link.folder, link.address, link.length, Memory.base());
        check(1);
    }

    @Override
    void symbolicLink(Location target, Location link) throws HostException {
        WasiFilesystem.symbolicLink(
                link.folder, target.address, target.length, link.address, link.length, Memory.base());
        check(1);
    }

    @Override
    String readLink(Location link) throws HostException {
        Canonical.enter();
        try {
            WasiFilesystem.readLink(link.folder, link.address, link.length, Memory.base());
            return Canonical.stringAt(check(4));
        } finally {
            Canonical.leave();
        }
    }
}
