package cortado.runtime.host;

/** The sizes of a file system, in bytes. */
public final class DiskSpace {
    public final long blockSize;
    public final long total;
    public final long free;
    /** The free space that is not reserved for the administrator. */
    public final long usable;

    DiskSpace(long blockSize, long totalBlocks, long freeBlocks, long usableBlocks) {
        this.blockSize = blockSize;
        total = blockSize * totalBlocks;
        free = blockSize * freeBlocks;
        usable = blockSize * usableBlocks;
    }
}
