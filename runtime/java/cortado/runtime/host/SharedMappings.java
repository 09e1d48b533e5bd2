package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.lang.ExitActions;
import cortado.runtime.link.Inline;
import cortado.runtime.threads.Signals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps mapped buffers and their files coherent. A module cannot share memory with a file, so a buffer is a copy.
 *
 * <p>A write barrier on native memory marks the bytes that the program stores to. They are written back before the
 * program next uses a file or stream, waits or exits, also on a signal. Where the module may simply never be called
 * again, each store is written back at once. Writes to a file are copied into its mappings. Only a program that maps a
 * file for writing links the barrier.
 */
public final class SharedMappings {
    /** Sorted by address. Null until there is one, so that other programs link none of this. */
    private static List<SharedMapping> all;

    private static boolean needsBarrier;
    private static boolean hasDirtyPages;
    private static boolean isInBulkStore;
    /** The mapping that was stored to last. */
    private static SharedMapping recent;

    private SharedMappings() {}

    @Inline
    static boolean exist() {
        return all != null;
    }

    /** Copies part of a file into a block of native memory. */
    public static void load(OpenFile file, long position, int address, int size) throws IOException {
        flush();
        file.readMemory(position, address, size);
    }

    /** Keeps a loaded block coherent with the file until the block is freed. */
    public static void add(OpenFile file, long position, int address, int size, boolean isWritable) {
        if (all == null) {
            all = new ArrayList<>();
        }
        if (isWritable && !needsBarrier) {
            needsBarrier = true;
            ExitActions.add(SharedMappings::flush);
            if (!Target.hasExports) {
                Signals.watch();
            }
        }
        SharedMapping mapping = new SharedMapping(file, position, address, size, isWritable);
        for (SharedMapping other : all) {
            mapping.connectIfOverlapping(other);
        }
        all.add(countUpTo(address), mapping);
        file.retain();
    }

    /** Unmaps the block at this address, if it is mapped. */
    static void freeing(int address) {
        SharedMapping mapping = exist() ? containing(address) : null;
        if (mapping != null) {
            flush();
            recent = null;
            all.remove(countUpTo(address) - 1);
            mapping.disconnect();
            try {
                mapping.file.close();
            } catch (IOException e) {
                throw writeBackFailed(mapping, e);
            }
        }
    }

    /** The write barrier: follows every store to native memory. */
    @Inline
    static void stored(int address, int length) {
        if (needsBarrier) {
            markDirty(address, length);
        }
    }

    private static void markDirty(int address, int length) {
        SharedMapping mapping = recent != null && recent.contains(address) ? recent : containing(address);
        if (mapping != null) {
            recent = mapping;
            hasDirtyPages = true;
            mapping.stored(address, length);
            flushUnlessDeferred();
        }
    }

    /** Has the stores up to {@link #endBulkStore} written back together. */
    @Inline
    public static void beginBulkStore() {
        if (needsBarrier) {
            isInBulkStore = true;
        }
    }

    @Inline
    public static void endBulkStore() {
        if (needsBarrier) {
            isInBulkStore = false;
            flushUnlessDeferred();
        }
    }

    private static void flushUnlessDeferred() {
        if (!isInBulkStore && (Target.hasExports || ExitActions.haveRun())) {
            flush();
        }
    }

    /** Writes back all dirty pages. This overwrites the scratch memory of a host call. */
    @Inline
    public static void flush() {
        if (hasDirtyPages) {
            writeBack();
        }
    }

    private static void writeBack() {
        hasDirtyPages = false;
        for (int i = 0; i < all.size(); i++) {
            try {
                all.get(i).writeBack();
            } catch (IOException e) {
                hasDirtyPages = true;
                throw writeBackFailed(all.get(i), e);
            }
        }
    }

    /** HotSpot throws this error too. An {@code IOException} could be taken for a failure of some other file. */
    private static InternalError writeBackFailed(SharedMapping mapping, IOException cause) {
        return new InternalError("cannot write a mapped buffer to " + mapping.file.path, cause);
    }

    /** Writes the mapping that holds this address, if one does, to the storage device. */
    public static void force(int address) throws IOException {
        SharedMapping mapping = needsBarrier ? containing(address) : null;
        if (mapping != null) {
            mapping.file.sync();
        }
    }

    /** Shows bytes that were just written to a file, and still lie at {@code source}, in its mappings. */
    static void written(OpenFile file, long position, int source, int length) {
        for (SharedMapping mapping : all) {
            if (mapping.maps(file)) {
                mapping.update(position, source, length);
            }
        }
    }

    static void truncated(OpenFile file, long size) {
        for (int i = 0; exist() && i < all.size(); i++) {
            if (all.get(i).maps(file)) {
                all.get(i).truncate(size);
            }
        }
    }

    /** Shows what other processes have written to this range of a file. No page may be dirty. */
    static void reload(OpenFile file, long start, long length) throws IOException {
        for (int i = 0; exist() && i < all.size(); i++) {
            if (all.get(i).maps(file)) {
                all.get(i).load(start, length);
            }
        }
    }

    private static SharedMapping containing(int address) {
        int index = countUpTo(address) - 1;
        return index >= 0 && all.get(index).contains(address) ? all.get(index) : null;
    }

    /** The number of mappings that start at or below an address. */
    private static int countUpTo(int address) {
        int low = 0;
        for (int high = all.size(); low < high; ) {
            int middle = low + high >>> 1;
            if (all.get(middle).address <= address) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
