package cortado.runtime.host;

import java.io.IOException;
import java.util.BitSet;

/**
 * The bytes of a mapping that have yet to be written back. It is exact, since writing back a clean byte would undo what
 * another process has written there.
 */
final class DirtyBytes {
    private static final int PAGE_BITS = 14;
    private static final int PAGE = 1 << PAGE_BITS;

    /** Takes the offsets of a run of dirty bytes. */
    interface Writer {
        void write(int start, int end) throws IOException;
    }

    /** A bit for each byte, or null for a page that has never been dirty. */
    private final BitSet[] pages;
    private final int[] dirtyPages;
    private int dirtyCount;

    DirtyBytes(int size) {
        pages = new BitSet[(size >> PAGE_BITS) + 1];
        dirtyPages = new int[pages.length];
    }

    void mark(int start, int end) {
        while (start < end) {
            int page = start >> PAGE_BITS;
            int offset = start & PAGE - 1;
            int length = Math.min(end - start, PAGE - offset);
            if (pages[page] == null) {
                pages[page] = new BitSet();
            }
            if (pages[page].isEmpty()) {
                dirtyPages[dirtyCount++] = page;
            }
            pages[page].set(offset, offset + length);
            start += length;
        }
    }

    /** Writes each run, and marks it clean. A page that fails is given up, so that its error is thrown only once. */
    void drain(Writer writer) throws IOException {
        while (dirtyCount > 0) {
            int page = dirtyPages[--dirtyCount];
            int base = page << PAGE_BITS;
            BitSet bits = pages[page];
            try {
                for (int start = bits.nextSetBit(0), end; start >= 0; start = bits.nextSetBit(end)) {
                    end = bits.nextClearBit(start);
                    writer.write(base + start, base + end);
                }
            } finally {
                bits.clear();
            }
        }
    }
}
