package cortado.runtime.heap;

import cortado.runtime.host.Memory;
import cortado.runtime.link.Inline;

/** Copies objects a word at a time, since most are too small to be worth a call. */
final class Words {
    private static final int MAX_SMALL_SIZE = 128;

    private Words() {}

    /** The object may overlap its copy if that is lower. */
    @Inline
    static void move(int target, int source, int size) {
        if (size > MAX_SMALL_SIZE) {
            Builtins.copyMemory(target, source, size);
            return;
        }
        int offset = 0;
        do {
            Memory.putLong(target + offset, Memory.getLong(source + offset));
            offset += 8;
        } while (offset < size);
    }
}
