package cortado.runtime.files;

import cortado.runtime.Release;
import cortado.runtime.host.OpenFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Objects;

/** A channel on one of the host's files. */
public final class HostChannel extends FileChannel {
    private static final int PIECE = 64 * 1024;

    private final OpenFile file;
    /** The stream that the channel was taken from, if any. */
    private final Closeable owner;

    public HostChannel(OpenFile file, Closeable owner) {
        this.file = file;
        this.owner = owner;
    }

    public static FileChannel closed() {
        HostChannel channel = new HostChannel(null, null);
        try {
            channel.close();
        } catch (IOException e) {
            throw new InternalError(e);
        }
        return channel;
    }

    @Override
    protected void implCloseChannel() throws IOException {
        Mapping.saveAll();
        RegionLock.releaseAll(this);
        if (owner != null) {
            owner.close();
        } else if (file != null) {
            file.close();
        }
    }

    /** The file, which must be open for these kinds of access. */
    private OpenFile file(int access) throws ClosedChannelException {
        if (!isOpen()) {
            throw new ClosedChannelException();
        }
        if ((access & OpenFile.READ) != 0 && !file.has(OpenFile.READ)) {
            throw new NonReadableChannelException();
        }
        if ((access & OpenFile.WRITE) != 0 && !file.has(OpenFile.WRITE)) {
            throw new NonWritableChannelException();
        }
        return file;
    }

    private static long notNegative(long value, String name) {
        if (value < 0) {
            throw new IllegalArgumentException("Negative " + name);
        }
        return value;
    }

    @Override
    public int read(ByteBuffer target) throws IOException {
        long position = file(OpenFile.READ).position();
        int count = read(target, position);
        file.seek(position + Math.max(count, 0));
        return count;
    }

    @Override
    public int read(ByteBuffer target, long position) throws IOException {
        notNegative(position, "position");
        file(OpenFile.READ);
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("Read-only buffer");
        }
        if (target.hasArray()) {
            int start = target.arrayOffset() + target.position();
            int count = file.read(position, target.array(), start, target.remaining());
            target.position(target.position() + Math.max(count, 0));
            return count;
        }
        byte[] bytes = new byte[target.remaining()];
        int count = file.read(position, bytes, 0, bytes.length);
        target.put(bytes, 0, Math.max(count, 0));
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
        long position = file(OpenFile.WRITE).has(OpenFile.APPEND) ? 0 : file.position();
        int count = write(source, position);
        file.seek(position + count);
        return count;
    }

    @Override
    public int write(ByteBuffer source, long position) throws IOException {
        notNegative(position, "position");
        file(OpenFile.WRITE);
        int count = source.remaining();
        if (source.hasArray()) {
            file.write(position, source.array(), source.arrayOffset() + source.position(), count);
            source.position(source.limit());
        } else {
            byte[] bytes = new byte[count];
            source.get(bytes);
            file.write(position, bytes, 0, count);
        }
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
        Mapping.saveAll();
        file(0).sync();
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) throws IOException {
        file(OpenFile.READ);
        if (!target.isOpen()) {
            throw new ClosedChannelException();
        }
        notNegative(position, "position");
        count = file.isSeekable() ? Math.min(notNegative(count, "count"), file.size() - position) : count;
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
        if (position + size > file(OpenFile.READ).size()) {
            if (!file.has(OpenFile.WRITE)) {
                throw new IOException("Channel not open for writing - cannot extend file to required size");
            }
            long before = file.position();
            file.setSize(position + size);
            file.seek(before);
        }
        return Mapping.map(file, mode, position, (int) size);
    }

    @Override
    public FileLock lock(long position, long size, boolean isShared) throws IOException {
        // Since JDK 21, a size of zero reaches to the end of any file.
        size = size == 0 && Release.feature() >= 21 ? Long.MAX_VALUE - Math.max(position, 0) : size;
        return RegionLock.acquire(this, file(isShared ? OpenFile.READ : OpenFile.WRITE).kind, position, size, isShared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean isShared) throws IOException {
        return lock(position, size, isShared);
    }
}
