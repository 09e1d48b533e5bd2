package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Vector;
import cortado.runtime.link.Inline;

/** Finds where two ranges first differ. A vector may reach past a range's end, and what differs there is ignored. */
public final class Mismatches {
    private Mismatches() {}

    /** Counts from the starts of the ranges, and gives -1 if they are equal. */
    static int find(byte[] a, int aFrom, byte[] b, int bFrom, int count) {
        Elements.checkRange(a.length, aFrom, count);
        Elements.checkRange(b.length, bFrom, count);
        int length = commonLength(a, aFrom, b, bFrom, count);
        return length < count ? length : -1;
    }

    static int find(char[] a, int aFrom, char[] b, int bFrom, int count) {
        Elements.checkRange(a.length, aFrom, count);
        Elements.checkRange(b.length, bFrom, count);
        int length = commonLength(a, aFrom, b, bFrom, count);
        return length < count ? length : -1;
    }

    static int find(int[] a, int aFrom, int[] b, int bFrom, int count) {
        Elements.checkRange(a.length, aFrom, count);
        Elements.checkRange(b.length, bFrom, count);
        int length = commonLength(a, aFrom, b, bFrom, count);
        return length < count ? length : -1;
    }

    /** How many elements are equal before the first that differ. The caller has checked the ranges. */
    public static int commonLength(byte[] a, int aFrom, byte[] b, int bFrom, int count) {
        int done = 0;
        if (Vector.isAvailable()) {
            for (; done < count; done += 16) {
                int unequal = unequalBytes(Vector.load(a, aFrom + done), Vector.load(b, bFrom + done));
                if (unequal != 0) {
                    return Math.min(done + Integer.numberOfTrailingZeros(unequal), count);
                }
            }
            return count;
        }
        while (done < count && Elements.get(a, aFrom + done) == Elements.get(b, bFrom + done)) {
            done++;
        }
        return done;
    }

    private static int commonLength(char[] a, int aFrom, char[] b, int bFrom, int count) {
        int done = 0;
        if (Vector.isAvailable()) {
            for (; done < count; done += 8) {
                int unequal = unequalBytes(Vector.load(a, aFrom + done), Vector.load(b, bFrom + done));
                if (unequal != 0) {
                    return Math.min(done + Integer.numberOfTrailingZeros(unequal) / Character.BYTES, count);
                }
            }
            return count;
        }
        while (done < count && Elements.get(a, aFrom + done) == Elements.get(b, bFrom + done)) {
            done++;
        }
        return done;
    }

    private static int commonLength(int[] a, int aFrom, int[] b, int bFrom, int count) {
        int done = 0;
        if (Vector.isAvailable()) {
            for (; done < count; done += 4) {
                int unequal = unequalBytes(Vector.load(a, aFrom + done), Vector.load(b, bFrom + done));
                if (unequal != 0) {
                    return Math.min(done + Integer.numberOfTrailingZeros(unequal) / Integer.BYTES, count);
                }
            }
            return count;
        }
        while (done < count && Elements.get(a, aFrom + done) == Elements.get(b, bFrom + done)) {
            done++;
        }
        return done;
    }

    /** A bit for each byte. */
    @Inline
    private static int unequalBytes(Vector a, Vector b) {
        return Vector.byteSigns(Vector.equalBytes(a, b)) ^ 0xffff;
    }
}
