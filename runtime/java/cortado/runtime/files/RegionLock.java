package cortado.runtime.files;

import cortado.runtime.host.OpenFile;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.util.ArrayList;
import java.util.List;

/** A lock on part of a file. The host keeps out other processes, and this class other locks of the same program. */
final class RegionLock extends FileLock {
    /** Null until there is one, so that other programs link none of this. */
    private static List<RegionLock> held;

    private final OpenFile file;

    private RegionLock(FileChannel channel, OpenFile file, long position, long size, boolean isShared) {
        super(channel, position, size, isShared);
        this.file = file;
    }

    /** Null if another process holds a conflicting lock. */
    static FileLock tryAcquire(FileChannel channel, OpenFile file, long position, long size, boolean isShared)
            throws IOException {
        RegionLock lock = new RegionLock(channel, file, position, size, isShared);
        held = held == null ? new ArrayList<>() : held;
        for (RegionLock other : held) {
            if (other.file.kind.isSameFile(file.kind) && other.overlaps(position, size)) {
                throw new OverlappingFileLockException();
            }
        }
        if (!file.lock(isShared ? OpenFile.SHARED_LOCK : OpenFile.EXCLUSIVE_LOCK, position, size)) {
            return null;
        }
        held.add(lock);
        return lock;
    }

    /** Closing the channel is not enough, since a mapping may keep its descriptor open. */
    static void releaseAll(FileChannel channel) throws IOException {
        if (held != null) {
            for (RegionLock lock : new ArrayList<>(held)) {
                if (lock.channel() == channel) {
                    lock.unlock();
                }
            }
        }
    }

    @Override
    public boolean isValid() {
        return held.contains(this);
    }

    @Override
    public void release() throws IOException {
        if (!channel().isOpen()) {
            throw new ClosedChannelException();
        }
        unlock();
    }

    private void unlock() throws IOException {
        if (held.remove(this)) {
            file.lock(OpenFile.UNLOCK, position(), size());
        }
    }
}
