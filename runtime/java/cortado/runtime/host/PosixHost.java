package cortado.runtime.host;

import cortado.runtime.Target;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The file calls of the JavaScript loader and {@code cortado run}, which have what WASI preview 1 lacks.
 *
 * <p>A module cannot have optional imports, so the calls travel through {@code fd_advise} on a reserved descriptor,
 * which any other engine rejects. A component has {@link EngineFiles} instead. Arguments and results are 64-bit slots
 * at the start of scratch memory. The protocol is specified in {@code docs/file-calls.md}.
 */
final class PosixHost extends FileHost {
    private static final int RESERVED_DESCRIPTOR = 0x636f_7274;

    private static final int PROBE = 0;
    private static final int OPEN = 1;
    private static final int CLOSE = 2;
    private static final int READ = 3;
    private static final int WRITE = 4;
    private static final int FILE_STATUS = 5;
    private static final int SET_SIZE = 6;
    private static final int SYNC = 7;
    private static final int LOCK = 8;
    private static final int PATH_STATUS = 9;
    private static final int SET_TIMES = 10;
    private static final int SET_PERMISSIONS = 11;
    private static final int SET_OWNER = 12;
    private static final int CHECK_ACCESS = 13;
    private static final int SPACE = 14;
    private static final int LIST = 15;
    private static final int CREATE_DIRECTORY = 16;
    private static final int REMOVE = 17;
    private static final int RENAME = 18;
    private static final int LINK = 19;
    private static final int SYMBOLIC_LINK = 20;
    private static final int READ_LINK = 21;
    private static final int ACCOUNT_NAME = 22;
    private static final int ACCOUNT_ID = 23;
    private static final int READ_TEXT = 24;

    /** How many arguments the next call has so far. */
    private int argumentCount;

    /** An engine may report success for advice that it ignores, so the answer is checked too. */
    static boolean isAvailable() {
        Memory.putLong(Memory.base(), 0);
        return send(PROBE) == 0 && result(0) == RESERVED_DESCRIPTOR;
    }

    @Override
    boolean hasPermissions() {
        return true;
    }

    @Override
    int open(Location at, int flags, int permissions) throws HostException {
        return (int) with(at).with(flags).with(permissions == HostFiles.DEFAULT ? 0666 : permissions).call(OPEN);
    }

    @Override
    void close(int descriptor) throws HostException {
        with(descriptor).call(CLOSE);
    }

    @Override
    int read(int descriptor, long position, int address, int length) throws HostException {
        return (int) with(descriptor).with(position).withBytes(address, length).call(READ);
    }

    @Override
    int write(int descriptor, long position, int address, int length) throws HostException {
        return (int) with(descriptor).with(position).withBytes(address, length).call(WRITE);
    }

    @Override
    FileStatus status(int descriptor) throws HostException {
        with(descriptor).call(FILE_STATUS);
        return statusResult();
    }

    @Override
    void setSize(int descriptor, long size) throws HostException {
        with(descriptor).with(size).call(SET_SIZE);
    }

    @Override
    void sync(int descriptor) throws HostException {
        with(descriptor).call(SYNC);
    }

    @Override
    void lock(int descriptor, int kind, long position, long length) throws HostException {
        with(descriptor).with(kind).with(position).with(length).call(LOCK);
    }

    @Override
    FileStatus status(Location at, boolean followsLink) throws HostException {
        with(at).with(followsLink).call(PATH_STATUS);
        return statusResult();
    }

    @Override
    void setTimes(Location at, Timestamp accessed, Timestamp modified) throws HostException {
        with(at).with(accessed).with(modified).call(SET_TIMES);
    }

    @Override
    void setPermissions(Location at, int permissions) throws HostException {
        with(at).with(permissions).call(SET_PERMISSIONS);
    }

    @Override
    void setOwner(Location at, int user, int group) throws HostException {
        with(at).with(user).with(group).call(SET_OWNER);
    }

    @Override
    void checkAccess(Location at, int access) throws HostException {
        with(at).with(access).call(CHECK_ACCESS);
    }

    @Override
    DiskSpace space(Location directory) throws HostException {
        with(directory).call(SPACE);
        return new DiskSpace(result(0), result(1), result(2), result(3));
    }

    @Override
    List<String> list(Location directory) throws HostException {
        return PathNames.split(with(directory).callForText(LIST));
    }

    @Override
    void createDirectory(Location at, int permissions) throws HostException {
        with(at).with(permissions == HostFiles.DEFAULT ? 0777 : permissions).call(CREATE_DIRECTORY);
    }

    @Override
    void remove(Location at, boolean isDirectory) throws HostException {
        with(at).with(isDirectory).call(REMOVE);
    }

    @Override
    void rename(Location from, Location to) throws HostException {
        with(from).with(to).call(RENAME);
    }

    @Override
    void link(Location existing, Location link) throws HostException {
        with(existing).with(link).call(LINK);
    }

    @Override
    void symbolicLink(Location target, Location link) throws HostException {
        withBytes(target.address, target.length).with(link).call(SYMBOLIC_LINK);
    }

    @Override
    String readLink(Location link) throws HostException {
        return with(link).callForText(READ_LINK);
    }

    @Override
    String accountName(boolean isGroup, int id) throws HostException {
        return with(isGroup).with(id).callForText(ACCOUNT_NAME);
    }

    @Override
    int accountId(boolean isGroup, Location name) throws HostException {
        return (int) with(isGroup).withBytes(name.address, name.length).call(ACCOUNT_ID);
    }

    private PosixHost with(long argument) {
        Memory.putLong(Memory.base() + 8 * argumentCount++, argument);
        return this;
    }

    private PosixHost with(boolean flag) {
        return with(flag ? 1 : 0);
    }

    private PosixHost with(Location at) {
        return with(at.folder).withBytes(at.address, at.length);
    }

    private PosixHost withBytes(int address, int length) {
        if (Target.isComponent) {
            // Only a read or a write can be longer, and it may transfer less than it is asked to.
            length = Math.min(length, OpenFile.CHUNK);
            EngineFiles.include(address, length);
        }
        return with(address).with(length);
    }

    private PosixHost with(Timestamp time) {
        return time == null ? with(0).with(-1) : with(time.seconds).with(time.nanos);
    }

    /** Returns the first result. */
    private long call(int operation) throws HostException {
        argumentCount = 0;
        HostException.check(send(operation));
        return result(0);
    }

    /** Returns the error number. */
    private static int send(int operation) {
        return Target.isComponent
                ? EngineFiles.call(operation, operation == READ || operation == READ_TEXT)
                : WasiFiles.advise(RESERVED_DESCRIPTOR, operation, Memory.base(), 0);
    }

    /** The host keeps a text result, since it may be larger than scratch memory, and hands it over in pieces. */
    private String callForText(int operation) throws HostException {
        byte[] bytes = new byte[(int) call(operation)];
        int buffer = Memory.base() + Location.FIRST;
        for (int done = 0; done < bytes.length; done += OpenFile.CHUNK) {
            int count = Math.min(bytes.length - done, OpenFile.CHUNK);
            with(done).withBytes(buffer, count).call(READ_TEXT);
            Memory.read(buffer, bytes, done, count);
        }
        return new String(bytes, StandardCharsets.UTF_8);
    }

    private static long result(int slot) {
        return Memory.getLong(Memory.base() + 8 * slot);
    }

    private static FileStatus statusResult() {
        FileStatus status = new FileStatus();
        status.device = result(0);
        status.inode = result(1);
        status.mode = (int) result(2);
        status.linkCount = (int) result(3);
        status.user = (int) result(4);
        status.group = (int) result(5);
        status.size = result(6);
        status.accessed = new Timestamp(result(7), result(8));
        status.modified = new Timestamp(result(9), result(10));
        status.changed = new Timestamp(result(11), result(12));
        status.created = new Timestamp(result(13), result(14));
        return status;
    }
}
