package cortado.runtime.host;

import java.io.IOException;
import java.nio.channels.AsynchronousCloseException;

/** A descriptor of the host. It keeps its position itself, so that seeking needs no call. */
public final class OpenFile {
    // The flags with which a file is opened.
    public static final int CREATE = 1;
    public static final int EXCLUSIVE = 4;
    public static final int TRUNCATE = 8;
    public static final int READ = 16;
    public static final int WRITE = 32;
    public static final int APPEND = 64;
    public static final int SYNC = 128;
    public static final int NO_FOLLOW = 256;
    static final int NON_BLOCKING = 512;

    // The kinds of request for a lock.
    public static final int SHARED_LOCK = 0;
    public static final int EXCLUSIVE_LOCK = 1;
    public static final int UNLOCK = 2;

    /** The most bytes that pass through scratch memory in one call. */
    static final int CHUNK = Memory.SCRATCH - Location.FIRST;
    /** In place of a count of bytes: a non-blocking pipe is empty or full. */
    private static final int NOT_READY = -1;

    /** The descriptor of a file of the {@link JavaHome} or the {@link ProgramFolder} that the host does not have. */
    private static final int BUILT_IN = Integer.MAX_VALUE - 1;

    /** Null for a standard stream. */
    public final String path;
    /** The status when the file was opened, for its type and identity. */
    public final FileStatus kind;
    public final int descriptor;
    private final int flags;
    /** Null unless the file is built in. */
    private byte[] contents;
    /** For a pipe, the number of bytes that have passed. */
    private long position;
    /** A mapping keeps the descriptor open after its channel is closed. */
    private int users = 1;

    private OpenFile(int descriptor, int flags, String path) throws HostException {
        this.descriptor = descriptor;
        this.flags = flags;
        this.path = path;
        kind = FileHost.get().status(descriptor);
    }

    private OpenFile(String path, FileStatus kind, byte[] contents) {
        descriptor = BUILT_IN;
        flags = READ;
        this.path = path;
        this.kind = kind;
        this.contents = contents;
    }

    /** The permissions are those of a file that this creates. */
    public static OpenFile open(String path, int flags, int permissions) throws HostException {
        if ((flags & WRITE) == 0 && JavaHome.has(path)) {
            return new OpenFile(path, JavaHome.status(path), JavaHome.contents(path));
        } else if ((flags & WRITE) == 0 && ProgramFolder.isArchive(path)) {
            return new OpenFile(path, FileStatus.ofArchive(path), new byte[0]);
        }
        SharedMappings.flush();
        int descriptor = Pipes.open(path, flags, permissions);
        try {
            OpenFile file = new OpenFile(descriptor, flags, path);
            if (file.has(TRUNCATE)) {
                SharedMappings.truncated(file, 0);
            }
            return file;
        } catch (HostException e) {
            FileHost.get().close(descriptor);
            throw e;
        }
    }

    /** One of the three standard streams. It shares its position with other streams and processes. */
    public static OpenFile standard(int descriptor) throws HostException {
        return new OpenFile(descriptor, descriptor == 0 ? READ : WRITE, null);
    }

    public boolean has(int flag) {
        return (flags & flag) != 0;
    }

    public boolean isSeekable() {
        return path != null && kind.isRegular();
    }

    private void refuseArchive() throws IOException {
        if (contents != null && ProgramFolder.isArchive(path)) {
            throw new ProgramFolder.ArchiveException(path);
        }
    }

    public long size() throws IOException {
        refuseArchive();
        try {
            return contents != null ? contents.length : FileHost.get().status(descriptor).size;
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    public long position() throws IOException {
        require(path != null || !kind.isRegular(), HostException.NOT_SEEKABLE);
        return has(APPEND) ? size() : position;
    }

    /** As on Linux, seeking on a device such as {@code /dev/null} succeeds and has no effect. */
    public void seek(long newPosition) throws IOException {
        require(newPosition >= 0, HostException.INVALID);
        require(isSeekable() || kind.isCharacterDevice() || newPosition == position(), HostException.NOT_SEEKABLE);
        position = newPosition;
    }

    /** Returns the number of bytes read, or -1 at the end of the file. */
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = readAt(isSeekable() ? position : FileHost.CURRENT_POSITION, bytes, offset, length);
        position += Math.max(count, 0);
        return count;
    }

    /** Fills the array up to the end of a regular file, but takes from a pipe only what is there. */
    public int readAt(long at, byte[] bytes, int offset, int length) throws IOException {
        require(!kind.isDirectory(), HostException.IS_DIRECTORY);
        require(has(READ), HostException.BAD_DESCRIPTOR);
        refuseArchive();
        SharedMappings.flush();
        boolean isSequential = at == FileHost.CURRENT_POSITION;
        if (isSequential && path == null && length > 0) {
            return StandardInput.read(bytes, offset, length);
        }
        int buffer = Memory.base() + Location.FIRST;
        int done = 0;
        for (int attempt = 0; done < length; ) {
            int count = transfer(READ, isSequential ? at : at + done, buffer, Math.min(length - done, CHUNK));
            if (count == NOT_READY) {
                awaitPipe(attempt++);
                continue;
            }
            Memory.read(buffer, bytes, offset + done, count);
            done += count;
            if (count == 0 || isSequential) {
                break;
            }
        }
        return done == 0 && length > 0 ? -1 : done;
    }

    /** Reads into linear memory, up to the end of the file, and returns the number of bytes. */
    int readMemory(long at, int address, int length) throws IOException {
        int done = 0;
        for (int count = 1; count > 0 && done < length; done += count) {
            count = transfer(READ, at + done, address + done, length - done);
            require(count != NOT_READY, HostException.AGAIN);
        }
        return done;
    }

    public void write(byte[] bytes, int offset, int length) throws IOException {
        writeAt(isSeekable() ? position : FileHost.CURRENT_POSITION, bytes, offset, length);
        position += length;
    }

    /** As on Linux, a file that is open for appending ignores the position. */
    public void writeAt(long at, byte[] bytes, int offset, int length) throws IOException {
        require(has(WRITE) || length == 0, HostException.BAD_DESCRIPTOR);
        SharedMappings.flush();
        boolean isSequential = at == FileHost.CURRENT_POSITION || has(APPEND);
        if (isSequential && path == null) {
            require(Host.write(descriptor, bytes, offset, length), HostException.INPUT_OUTPUT);
            return;
        }
        int buffer = Memory.base() + Location.FIRST;
        for (int done = 0, attempt = 0; done < length; ) {
            int count = Math.min(length - done, CHUNK);
            Memory.write(buffer, bytes, offset + done, count);
            count = transfer(WRITE, isSequential ? FileHost.CURRENT_POSITION : at + done, buffer, count);
            if (count == NOT_READY) {
                awaitPipe(attempt++);
                continue;
            }
            require(count > 0, HostException.INPUT_OUTPUT);
            if (SharedMappings.exist() && isSeekable()) {
                SharedMappings.written(this, isSequential ? size() - count : at + done, buffer, count);
            }
            done += count;
            attempt = 0;
        }
        // Wasmtime refuses the flags that would have the system do this.
        if (has(SYNC) && isSeekable()) {
            sync();
        }
    }

    /** Writes all these bytes of linear memory, however few the host takes at a time. */
    void writeMemory(long at, int address, int length) throws IOException {
        for (int done = 0, count; done < length; done += count) {
            count = transfer(WRITE, at + done, address + done, length - done);
            require(count > 0, HostException.INPUT_OUTPUT);
        }
    }

    /** Another thread may close the file meanwhile, and the host may then give its descriptor to another file. */
    private void awaitPipe(int attempt) throws IOException {
        Pipes.pause(attempt);
        if (users == 0) {
            throw new AsynchronousCloseException();
        }
    }

    /** One read or write, repeated if a signal interrupts it. Returns a count of bytes, or {@link #NOT_READY}. */
    private int transfer(int direction, long at, int address, int length) throws IOException {
        if (contents != null) {
            int count = (int) Math.max(Math.min(length, contents.length - at), 0);
            Memory.write(address, contents, (int) at, count);
            return count;
        }
        while (true) {
            try {
                return direction == READ
                        ? FileHost.get().read(descriptor, at, address, length)
                        : FileHost.get().write(descriptor, at, address, length);
            } catch (HostException e) {
                if (e.number == HostException.AGAIN) {
                    return NOT_READY;
                } else if (e.number != HostException.INTERRUPTED) {
                    throw e.asIoException();
                }
            }
        }
    }

    /** Leaves the position as it is, even beyond the new end. */
    public void setSize(long size) throws IOException {
        require(has(WRITE) && size >= 0, HostException.INVALID);
        SharedMappings.flush();
        try {
            FileHost.get().setSize(descriptor, size);
        } catch (HostException e) {
            throw e.asIoException();
        }
        SharedMappings.truncated(this, size);
    }

    public void sync() throws IOException {
        SharedMappings.flush();
        try {
            FileHost.get().sync(descriptor);
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    /** Takes or releases a lock that other processes see. Returns false if one of them holds it. */
    public boolean lock(int request, long start, long size) throws IOException {
        SharedMappings.flush();
        try {
            FileHost.get().lock(descriptor, request, start, size == Long.MAX_VALUE ? 0 : size);
        } catch (HostException e) {
            if (e.number == HostException.AGAIN || e.number == HostException.ACCESS) {
                return false;
            } else if (e.number != HostException.NOT_SUPPORTED) {
                throw e.asIoException();
            } else if (!HostFiles.arePrivate()) {
                throw new IOException("cortado does not support locking " + path
                        + " against other processes on this host" + HostFiles.ADVICE_TO_DECLARE_PRIVATE);
            }
        }
        if (request != UNLOCK) {
            SharedMappings.reload(this, start, size);
        }
        return true;
    }

    /** Keeps the descriptor open until one more call of {@link #close}. */
    void retain() {
        users++;
    }

    public void close() throws IOException {
        SharedMappings.flush();
        try {
            if (--users == 0 && path != null && contents == null) {
                FileHost.get().close(descriptor);
            }
        } catch (HostException e) {
            throw e.asIoException();
        }
    }

    private static void require(boolean condition, int errorNumber) throws IOException {
        if (!condition) {
            throw new HostException(errorNumber).asIoException();
        }
    }
}
