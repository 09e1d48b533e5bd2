package cortado.runtime.host;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A block of native memory that mirrors part of a file, with the bytes that have yet to be written back. */
final class SharedMapping {
    final OpenFile file;
    final int address;
    private final long position;
    private final int size;
    /** The other mappings that cover some of the same bytes. */
    private final List<SharedMapping> overlapping = new ArrayList<>();

    /** Null for a read-only mapping. */
    private final DirtyBytes dirty;

    SharedMapping(OpenFile file, long position, int address, int size, boolean isWritable) {
        this.file = file;
        this.position = position;
        this.address = address;
        this.size = size;
        dirty = isWritable ? new DirtyBytes(size) : null;
    }

    boolean contains(int byteAddress) {
        return byteAddress >= address && byteAddress - address < size;
    }

    boolean maps(OpenFile other) {
        return file.kind.isSameFile(other.kind);
    }

    void connectIfOverlapping(SharedMapping other) {
        if (maps(other.file) && position < other.position + other.size && other.position < position + size) {
            overlapping.add(other);
            other.overlapping.add(this);
        }
    }

    void disconnect() {
        for (SharedMapping other : overlapping) {
            other.overlapping.remove(this);
        }
    }

    /** Records that the program has stored to these bytes, and shows them in the overlapping mappings. */
    void stored(int byteAddress, int length) {
        int start = byteAddress - address;
        int end = (int) Math.min((long) start + length, size);
        for (int i = 0; i < overlapping.size(); i++) {
            overlapping.get(i).update(position + start, byteAddress, end - start);
        }
        if (dirty != null) {
            dirty.mark(start, end);
        }
    }

    /** Takes over the mapped part of {@code length} bytes at {@code source}, which the file has at {@code at}. */
    void update(long at, int source, int length) {
        long end = Math.min(at + length, position + size);
        for (long next = Math.max(at, position); next < end; next++) {
            Memory.putByte(address + (int) (next - position), Memory.getByte(source + (int) (next - at)));
        }
    }

    /** Zeroes what lies beyond the file's new end, which is what the file holds there if it grows again. */
    void truncate(long fileSize) {
        for (long offset = Math.max(fileSize - position, 0); offset < size; offset++) {
            Memory.putByte(address + (int) offset, (byte) 0);
        }
    }

    /** Reads the mapped part of this range of the file. */
    void load(long start, long length) throws IOException {
        long from = Math.max(start, position);
        long end = Math.min(start + length, position + size);
        if (from < end) {
            file.readMemory(from, address + (int) (from - position), (int) (end - from));
        }
    }

    void writeBack() throws IOException {
        if (dirty != null) {
            dirty.drain((start, end) -> file.writeMemory(position + start, address + start, end - start));
        }
    }
}
