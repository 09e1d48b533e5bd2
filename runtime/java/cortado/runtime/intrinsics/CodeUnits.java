package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Vector;

/**
 * Converts between Latin-1 bytes and UTF-16 units, which are either chars or pairs of bytes. Indices and counts are in
 * characters, and source and target are different arrays. The last vector of a range overlaps the one before it, so
 * that nothing is written outside the range.
 */
final class CodeUnits {
    static final int LAST_ASCII = 0x7f;
    static final int LAST_LATIN_1 = 0xff;

    /** The units in a vector. */
    private static final int STEP = 8;

    private CodeUnits() {}

    static void widen(byte[] source, int from, char[] target, int to, int count) {
        Elements.checkRange(source.length, from, count);
        Elements.checkRange(target.length, to, count);
        if (Vector.isAvailable() && count >= STEP) {
            for (int done = 0; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector.store(target, to + i, Vector.lowBytes(Vector.load(source, from + i)));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            Elements.set(target, to + i, (char) Bytes.getUnsigned(source, from + i));
        }
    }

    static void widen(byte[] source, int from, byte[] target, int to, int count) {
        Elements.checkRange(source.length, from, count);
        Elements.checkRange(target.length >> 1, to, count);
        if (Vector.isAvailable() && count >= STEP) {
            for (int done = 0; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector.store(target, 2 * (to + i), Vector.lowBytes(Vector.load(source, from + i)));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            Bytes.putChar(target, 2 * (to + i), (char) Bytes.getUnsigned(source, from + i));
        }
    }

    /** Stops at the first unit beyond {@code last}, which is one of the two constants. Gives how many came before. */
    static int narrow(char[] source, int from, byte[] target, int to, int count, int last) {
        Elements.checkRange(source.length, from, count);
        Elements.checkRange(target.length, to, count);
        int done = 0;
        if (Vector.isAvailable() && count >= STEP) {
            Vector excess = Vector.ofShorts(~last);
            for (; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector units = Vector.load(source, from + i);
                if (Vector.isNonZero(Vector.and(units, excess))) {
                    break;
                }
                Vector.storeLong(target, to + i, Vector.long0(Vector.narrowShorts(units, units)));
            }
        }
        for (; done < count; done++) {
            char unit = Elements.get(source, from + done);
            if (unit > last) {
                return done;
            }
            Elements.set(target, to + done, (byte) unit);
        }
        return count;
    }

    /** Stops at the first unit beyond Latin-1, and gives how many came before. */
    static int narrow(byte[] source, int from, byte[] target, int to, int count) {
        Elements.checkRange(source.length >> 1, from, count);
        Elements.checkRange(target.length, to, count);
        int done = 0;
        if (Vector.isAvailable() && count >= STEP) {
            Vector excess = Vector.ofShorts(~LAST_LATIN_1);
            for (; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector units = Vector.load(source, 2 * (from + i));
                if (Vector.isNonZero(Vector.and(units, excess))) {
                    break;
                }
                Vector.storeLong(target, to + i, Vector.long0(Vector.narrowShorts(units, units)));
            }
        }
        for (; done < count; done++) {
            char unit = Bytes.getChar(source, 2 * (from + done));
            if (unit > LAST_LATIN_1) {
                return done;
            }
            Elements.set(target, to + done, (byte) unit);
        }
        return count;
    }

    static void copy(byte[] source, int from, char[] target, int to, int count) {
        Elements.checkRange(source.length >> 1, from, count);
        Elements.checkRange(target.length, to, count);
        if (Vector.isAvailable() && count >= STEP) {
            for (int done = 0; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector.store(target, to + i, Vector.load(source, 2 * (from + i)));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            Elements.set(target, to + i, Bytes.getChar(source, 2 * (from + i)));
        }
    }

    static void copy(char[] source, int from, byte[] target, int to, int count) {
        Elements.checkRange(source.length, from, count);
        Elements.checkRange(target.length >> 1, to, count);
        if (Vector.isAvailable() && count >= STEP) {
            for (int done = 0; done < count; done += STEP) {
                int i = Math.min(done, count - STEP);
                Vector.store(target, 2 * (to + i), Vector.load(source, from + i));
            }
            return;
        }
        for (int i = 0; i < count; i++) {
            Bytes.putChar(target, 2 * (to + i), Elements.get(source, from + i));
        }
    }
}
