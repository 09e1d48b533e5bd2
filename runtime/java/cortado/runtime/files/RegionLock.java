package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.util.ArrayList;
import java.util.List;

/** A lock on part of a file. WASI has none, so it only keeps out other locks of the same program. */
final class RegionLock extends FileLock {
    /** Null until there is one, so that other programs link none of this. */
    private static List<RegionLock> held;

    private final FileStatus file;

    private RegionLock(FileChannel channel, FileStatus file, long position, long size, boolean isShared) {
        super(channel, position, size, isShared);
        this.file = file;
    }

    static FileLock acquire(FileChannel channel, FileStatus file, long position, long size, boolean isShared) {
        RegionLock lock = new RegionLock(channel, file, position, size, isShared);
        held = held == null ? new ArrayList<>() : held;
        for (RegionLock other : held) {
            if (other.file.isSameFile(file) && other.overlaps(position, size)) {
                throw new OverlappingFileLockException();
            }
        }
        held.add(lock);
        return lock;
    }

    static void releaseAll(FileChannel channel) {
        if (held != null) {
            held.removeIf(lock -> lock.channel() == channel);
        }
    }

    @Override
    public boolean isValid() {
        return held.contains(this);
    }

    @Override
    public void release() throws ClosedChannelException {
        if (!channel().isOpen()) {
            throw new ClosedChannelException();
        }
        held.remove(this);
    }
}
