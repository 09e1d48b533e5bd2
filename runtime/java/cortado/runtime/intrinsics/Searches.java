package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Vector;

/**
 * Finds bytes, or the UTF-16 units that pairs of them are. A search gives an index, or -1. A vector may reach past the
 * end of a range, and what it finds there is ignored.
 */
final class Searches {
    private Searches() {}

    static int findByte(byte[] text, int from, int to, byte sought) {
        Elements.checkRange(text.length, from, to - from);
        if (Vector.isAvailable()) {
            Vector pattern = Vector.ofBytes(sought);
            for (int i = from; i < to; i += 16) {
                int hits = Vector.byteSigns(Vector.equalBytes(Vector.load(text, i), pattern));
                if (hits != 0) {
                    int index = i + Integer.numberOfTrailingZeros(hits);
                    return index < to ? index : -1;
                }
            }
            return -1;
        }
        for (int i = from; i < to; i++) {
            if (Elements.get(text, i) == sought) {
                return i;
            }
        }
        return -1;
    }

    static int findUnit(byte[] text, int from, int to, char sought) {
        Elements.checkRange(text.length >> 1, from, to - from);
        if (Vector.isAvailable()) {
            Vector pattern = Vector.ofShorts(sought);
            for (int i = from; i < to; i += 8) {
                int hits = Vector.byteSigns(Vector.equalShorts(Vector.load(text, 2 * i), pattern));
                if (hits != 0) {
                    int index = i + Integer.numberOfTrailingZeros(hits) / Character.BYTES;
                    return index < to ? index : -1;
                }
            }
            return -1;
        }
        for (int i = from; i < to; i++) {
            if (Bytes.getChar(text, 2 * i) == sought) {
                return i;
            }
        }
        return -1;
    }

    /** Compares in full only where the first and the last of the sought bytes match. There must be at least one. */
    static int findBytes(byte[] text, int from, int to, byte[] sought, int length) {
        Elements.checkRange(text.length, from, to - from);
        int last = length - 1;
        byte head = sought[0];
        byte tail = sought[last];
        int end = to - last;
        if (Vector.isAvailable()) {
            Vector heads = Vector.ofBytes(head);
            Vector tails = Vector.ofBytes(tail);
            for (int i = from; i < end; i += 16) {
                Vector starts = Vector.equalBytes(Vector.load(text, i), heads);
                int hits = Vector.byteSigns(Vector.and(starts, Vector.equalBytes(Vector.load(text, i + last), tails)));
                for (; hits != 0; hits &= hits - 1) {
                    int index = i + Integer.numberOfTrailingZeros(hits);
                    if (index < end && Mismatches.commonLength(text, index, sought, 0, last) == last) {
                        return index;
                    }
                }
            }
            return -1;
        }
        for (int i = from; i < end; i++) {
            if (Elements.get(text, i) == head && Elements.get(text, i + last) == tail
                    && Mismatches.commonLength(text, i, sought, 0, last) == last) {
                return i;
            }
        }
        return -1;
    }

    /** How many bytes come before the first that is not ASCII. */
    static int asciiLength(byte[] bytes, int from, int count) {
        Elements.checkRange(bytes.length, from, count);
        int done = 0;
        if (Vector.isAvailable()) {
            for (; done < count; done += 16) {
                int signs = Vector.byteSigns(Vector.load(bytes, from + done));
                if (signs != 0) {
                    return Math.min(done + Integer.numberOfTrailingZeros(signs), count);
                }
            }
            return count;
        }
        while (done < count && Elements.get(bytes, from + done) >= 0) {
            done++;
        }
        return done;
    }
}
