package cortado.runtime.files;

import cortado.runtime.Release;
import cortado.runtime.Unsupported;
import cortado.runtime.host.OpenFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/** A channel on one of the host's files. */
public final class HostChannel extends FileChannel {
    private static final int PIECE = 64 * 1024;
    /** In place of a position: that of the file, which then advances. */
    private static final long CURRENT = -1;
    private static final long LOCK_POLL_NANOS = 20_000_000;

    private final OpenFile file;
    /** The stream that the channel was taken from, if any. */
    private final Closeable owner;
    /** Whether use by an interrupted thread closes the channel. */
    private final boolean isInterruptible;

    public HostChannel(OpenFile file, Closeable owner, boolean isInterruptible) {
        this.file = file;
        this.owner = owner;
        this.isInterruptible = isInterruptible;
    }

    public static FileChannel closed() {
        HostChannel channel = new HostChannel(null, null, false);
        try {
            channel.close();
        } catch (IOException e) {
            throw new InternalError(e);
        }
        return channel;
    }

    @Override
    protected void implCloseChannel() throws IOException {
        try {
            RegionLock.releaseAll(this);
        } finally {
            if (owner != null) {
                owner.close();
            } else if (file != null) {
                file.close();
            }
        }
    }

    /** The file, for an operation that needs these kinds of access and that an interrupt cancels. */
    private OpenFile file(int access) throws IOException {
        checkAccess(access);
        if (isInterruptible && Thread.currentThread().isInterrupted()) {
            close();
            throw new ClosedByInterruptException();
        }
        return file;
    }

    private void checkAccess(int access) throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
        if ((access & OpenFile.READ) != 0 && !file.has(OpenFile.READ)) {
            throw new NonReadableChannelException();
        }
        if ((access & OpenFile.WRITE) != 0 && !file.has(OpenFile.WRITE)) {
            throw new NonWritableChannelException();
        }
    }

    private static long notNegative(long value, String name) {
        if (value < 0) {
            throw new IllegalArgumentException("Negative " + name);
        }
        return value;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        return readInto(target, CURRENT);
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        return readInto(target, notNegative(position, "position"));
    }

    private int readInto(ByteBuffer target, long position) throws IOException {
        file(OpenFile.READ);
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("Read-only buffer");
        }
        int length = target.remaining();
        byte[] bytes = target.hasArray() ? target.array() : new byte[length];
        int start = target.hasArray() ? target.arrayOffset() + target.position() : 0;
        int count = position == CURRENT ? file.read(bytes, start, length) : file.readAt(position, bytes, start, length);
        if (target.hasArray()) {
            target.position(target.position() + Math.max(count, 0));
        } else {
            target.put(bytes, 0, Math.max(count, 0));
        }
        return count;
    }

    @Override
    public long read(ByteBuffer[] targets, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, targets.length);
        file(OpenFile.READ);
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            int count = read(targets[i]);
            if (count < 0 || targets[i].hasRemaining()) {
                return count < 0 && total > 0 ? total : total + count;
            }
            total += count;
        }
        return total;
    }

    @Override
    public int write(ByteBuffer source) throws IOException {
        return writeFrom(source, CURRENT);
    }

    @Override
    public int write(ByteBuffer source, long position) throws IOException {
        return writeFrom(source, notNegative(position, "position"));
    }

    private int writeFrom(ByteBuffer source, long position) throws IOException {
        file(OpenFile.WRITE);
        int count = source.remaining();
        byte[] bytes = source.hasArray() ? source.array() : new byte[count];
        int start = source.hasArray() ? source.arrayOffset() + source.position() : 0;
        if (!source.hasArray()) {
            source.get(source.position(), bytes);
        }
        if (position == CURRENT) {
            file.write(bytes, start, count);
        } else {
            file.writeAt(position, bytes, start, count);
        }
        source.position(source.limit());
        return count;
    }

    @Override
    public long write(ByteBuffer[] sources, int offset, int length) throws IOException {
        Objects.checkFromIndexSize(offset, length, sources.length);
        file(OpenFile.WRITE);
        long total = 0;
        for (int i = offset; i < offset + length; i++) {
            total += write(sources[i]);
        }
        return total;
    }

    @Override
    public long position() throws IOException {
        return file(0).position();
    }

    @Override
    public FileChannel position(long position) throws IOException {
        file(0).seek(notNegative(position, "position"));
        return this;
    }

    @Override
    public long size() throws IOException {
        return file(0).size();
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        file(0);
        notNegative(size, "size");
        long position = file(OpenFile.WRITE).position();
        if (size < file.size()) {
            file.setSize(size);
        }
        return position(Math.min(position, size));
    }

    @Override
    public void force(boolean includesMetadata) throws IOException {
        file(0).sync();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        file(OpenFile.READ);
        if (!target.isOpen()) {
            throw new ClosedChannelException();
        }
        notNegative(position, "position");
        notNegative(count, "count");
        // Devices and the files in /proc report a size of 0, whatever they hold.
        long size = file.size();
        count = size > 0 ? Math.min(count, size - position) : count;
        ByteBuffer piece = ByteBuffer.allocate((int) Math.max(0, Math.min(count, PIECE)));
        long done = 0;
        while (done < count && read(piece.clear().limit((int) Math.min(count - done, PIECE)), position + done) > 0) {
            done += target.write(piece.flip());
            if (piece.hasRemaining()) {
                break;
            }
        }
        return done;
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) throws IOException {
        file(OpenFile.WRITE);
        if (!source.isOpen()) {
            throw new ClosedChannelException();
        }
        notNegative(position, "position");
        ByteBuffer piece = ByteBuffer.allocate((int) Math.min(notNegative(count, "count"), PIECE));
        // Before JDK 21 a transfer could not start beyond the end of the file.
        if (Release.feature() < 21 && position > file.size()) {
            return 0;
        }
        long done = 0;
        while (done < count && source.read(piece.clear().limit((int) Math.min(count - done, PIECE))) > 0) {
            done += write(piece.flip(), position + done);
        }
        return done;
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long position, long size) throws IOException {
        file(0);
        Objects.requireNonNull(mode, "Mode is null");
        notNegative(position, "position");
        if (notNegative(size, "size") > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("Size exceeds Integer.MAX_VALUE");
        }
        file(mode == MapMode.READ_ONLY ? 0 : OpenFile.WRITE);
        if (position + size < 0) {
            throw new IllegalArgumentException("Position + size overflow");
        }
        if (mode != MapMode.READ_ONLY && mode != MapMode.READ_WRITE && mode != MapMode.PRIVATE) {
            throw Unsupported.feature("the map mode " + mode);
        }
        if (position + size > file(OpenFile.READ).size()) {
            if (!file.has(OpenFile.WRITE)) {
                throw new IOException("Channel not open for writing - cannot extend file to required size");
            }
            file.setSize(position + size);
        }
        return MappedBuffers.map(file, mode, position, (int) size);
    }

    /** Polls, because waiting in the host would stop all threads. */
    @Override
    public FileLock lock(long position, long size, boolean isShared) throws IOException {
        checkAccess(isShared ? OpenFile.READ : OpenFile.WRITE);
        while (!Thread.currentThread().isInterrupted()) {
            FileLock lock = tryLock(position, size, isShared);
            if (lock != null) {
                return lock;
            }
            LockSupport.parkNanos(LOCK_POLL_NANOS);
            if (!isOpen()) {
                throw new AsynchronousCloseException();
            }
        }
        close();
        throw new FileLockInterruptionException();
    }

    @Override
    public FileLock tryLock(long position, long size, boolean isShared) throws IOException {
        checkAccess(isShared ? OpenFile.READ : OpenFile.WRITE);
        // Since JDK 21, a size of zero reaches to the end of any file.
        size = size == 0 && Release.feature() >= 21 ? Long.MAX_VALUE - Math.max(position, 0) : size;
        return RegionLock.tryAcquire(this, file, position, size, isShared);
    }
}
