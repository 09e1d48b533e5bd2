package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Target;
import cortado.runtime.Vector;
import cortado.runtime.link.Inline;

/**
 * Copies ranges whose bounds have been checked. Engines leave the module for {@code memory.copy}, which costs more than
 * a short range does. So such a range is copied as its two ends, which may overlap; both are read before either is
 * written.
 */
public final class ShortCopies {
    private ShortCopies() {}

    @Inline
    public static void copy(byte[] target, int to, byte[] source, int from, int count) {
        if (!Vector.isAvailable() || !Target.favorsSpeed() || count > 32) {
            Elements.copy(target, to, source, from, count);
        } else if (count >= 16) {
            Vector last = Vector.load(source, from + count - 16);
            Vector.store(target, to, Vector.load(source, from));
            Vector.store(target, to + count - 16, last);
        } else if (count >= 8) {
            long last = Vector.loadLong(source, from + count - 8);
            Vector.storeLong(target, to, Vector.loadLong(source, from));
            Vector.storeLong(target, to + count - 8, last);
        } else if (count >= 4) {
            int last = Vector.loadInt(source, from + count - 4);
            Vector.storeInt(target, to, Vector.loadInt(source, from));
            Vector.storeInt(target, to + count - 4, last);
        } else if (count > 0) {
            byte middle = Elements.get(source, from + (count >> 1));
            byte last = Elements.get(source, from + count - 1);
            Elements.set(target, to, Elements.get(source, from));
            Elements.set(target, to + (count >> 1), middle);
            Elements.set(target, to + count - 1, last);
        }
    }

    @Inline
    public static void copy(char[] target, int to, char[] source, int from, int count) {
        if (!Vector.isAvailable() || !Target.favorsSpeed() || count > 16) {
            Elements.copy(target, to, source, from, count);
        } else if (count >= 8) {
            Vector last = Vector.load(source, from + count - 8);
            Vector.store(target, to, Vector.load(source, from));
            Vector.store(target, to + count - 8, last);
        } else if (count >= 4) {
            long last = Vector.loadLong(source, from + count - 4);
            Vector.storeLong(target, to, Vector.loadLong(source, from));
            Vector.storeLong(target, to + count - 4, last);
        } else if (count >= 2) {
            int last = Vector.loadInt(source, from + count - 2);
            Vector.storeInt(target, to, Vector.loadInt(source, from));
            Vector.storeInt(target, to + count - 2, last);
        } else if (count > 0) {
            Elements.set(target, to, Elements.get(source, from));
        }
    }
}
