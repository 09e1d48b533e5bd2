package cortado.runtime.host;

import java.io.IOException;

/** A descriptor of the host. It keeps its position itself, so that seeking needs no call. */
public final class OpenFile {
    public static final int CREATE = 1;
    private static final int DIRECTORY = 2;
    public static final int EXCLUSIVE = 4;
    public static final int TRUNCATE = 8;
    public static final int READ = 16;
    public static final int WRITE = 32;
    public static final int APPEND = 64;
    public static final int SYNC = 128;
    public static final int NO_FOLLOW = 256;

    /** The bits of a mode that are WASI's {@code oflags}. */
    private static final int OPEN_FLAGS = CREATE | DIRECTORY | EXCLUSIVE | TRUNCATE;

    /** The rights to seek, to sync and to ask for the status, and those that reading and writing add. */
    private static final long BASIC_RIGHTS = 1 << 2 | 1 << 4 | 1 << 21;
    private static final long READ_RIGHTS = 1 << 1;
    private static final long LIST_RIGHTS = 1 << 14;
    private static final long WRITE_RIGHTS = 1 << 6 | 1 << 22;

    public final String path;
    /** As it was when the file was opened. */
    public final FileStatus kind;
    public final int descriptor;
    private final int mode;
    private long position;

    private OpenFile(int descriptor, int mode, String path) throws HostException {
        this.descriptor = descriptor;
        this.mode = mode;
        this.path = path;
        kind = status();
    }

    public static OpenFile open(String path, int mode) throws HostException {
        long rights = BASIC_RIGHTS | ((mode & READ) != 0 ? READ_RIGHTS : 0) | ((mode & WRITE) != 0 ? WRITE_RIGHTS : 0);
        return new OpenFile(open(path, mode, rights), mode, path);
    }

    /** One of the three standard streams, which is taken for a pipe. */
    public static OpenFile standard(int descriptor) throws HostException {
        return new OpenFile(descriptor, descriptor == 0 ? READ : WRITE, null);
    }

    static int openDirectory(String path) throws HostException {
        return open(path, DIRECTORY, LIST_RIGHTS);
    }

    private static int open(String path, int mode, long rights) throws HostException {
        Location at = Location.of(path, Location.FIRST);
        int lookup = (mode & NO_FOLLOW) == 0 ? 1 : 0;
        int flags = (mode & APPEND) != 0 ? 1 : 0;
        HostException.check(WasiFiles.open(
                at.folder, lookup, at.address, at.length, mode & OPEN_FLAGS, rights, 0, flags, Memory.base()));
        return Memory.getInt(Memory.base());
    }

    public boolean has(int flag) {
        return (mode & flag) != 0;
    }

    public boolean isSeekable() {
        return path != null && kind.isRegular();
    }

    private FileStatus status() throws HostException {
        HostException.check(WasiFiles.status(descriptor, Memory.base()));
        return new FileStatus(Memory.base());
    }

    public long size() throws IOException {
        try {
            return status().size;
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    public long position() throws IOException {
        return has(APPEND) ? size() : position;
    }

    public void seek(long newPosition) throws IOException {
        check(newPosition < 0 ? HostException.INVALID : 0);
        position = newPosition;
    }

    /** Gives the number of bytes read, or -1 at the end of the file. */
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = read(position, bytes, offset, length);
        position += Math.max(count, 0);
        return count;
    }

    public int read(long at, byte[] bytes, int offset, int length) throws IOException {
        check(kind.isDirectory() ? HostException.IS_DIRECTORY : has(READ) ? 0 : HostException.BAD_DESCRIPTOR);
        int base = Memory.base();
        int done = 0;
        while (done < length) {
            int vector = Host.vector(Math.min(length - done, Host.CHUNK));
            check(isSeekable()
                    ? WasiFiles.readAt(descriptor, vector, 1, at + done, base + Host.DONE)
                    : Wasi.read(descriptor, vector, 1, base + Host.DONE));
            int count = Memory.getInt(base + Host.DONE);
            Memory.read(base + Host.DATA, bytes, offset + done, count);
            done += count;
            if (count == 0 || !isSeekable()) {
                break;
            }
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        write(position, bytes, offset, length);
        position += length;
    }

    public void write(long at, byte[] bytes, int offset, int length) throws IOException {
        check(has(WRITE) || length == 0 ? 0 : HostException.BAD_DESCRIPTOR);
        int base = Memory.base();
        for (int done = 0; done < length; done += Memory.getInt(base + Host.DONE)) {
            int count = Math.min(length - done, Host.CHUNK);
            Memory.write(base + Host.DATA, bytes, offset + done, count);
            check(isSeekable() && !has(APPEND)
                    ? WasiFiles.writeAt(descriptor, Host.vector(count), 1, at + done, base + Host.DONE)
                    : Wasi.write(descriptor, Host.vector(count), 1, base + Host.DONE));
        }
        // Wasmtime refuses the flags that would have the system do this.
        if (has(SYNC)) {
            sync();
        }
    }

    /** A position beyond the new end moves back to it. */
    public void setSize(long size) throws IOException {
        check(has(WRITE) && size >= 0 ? WasiFiles.setSize(descriptor, size) : HostException.INVALID);
        position = Math.min(position, size);
    }

    public void sync() throws IOException {
        check(isSeekable() && has(WRITE) ? WasiFiles.sync(descriptor) : 0);
    }

    public void close() throws IOException {
        check(path == null ? 0 : WasiFiles.close(descriptor));
    }

    private static void check(int number) throws IOException {
        if (number != 0) {
            throw new HostException(number).asIoException();
        }
    }
}
