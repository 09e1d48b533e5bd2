package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.Vector;
import cortado.runtime.link.Inline;

/**
 * Java's hash codes of arrays and strings, which are polynomials in 31. Horner's rule takes several elements in a step,
 * so that only one product in each step waits for the step before.
 */
final class Hashes {
    private static final int BASE = 31;
    private static final int BASE_2 = BASE * BASE;
    private static final int BASE_4 = BASE_2 * BASE_2;

    private static final long EVEN_BYTES = 0x00ff_00ff_00ff_00ffL;
    private static final long EVEN_SHORTS = 0x0000_ffff_0000_ffffL;

    private Hashes() {}

    static int of(byte[] array) {
        int hash = 1;
        int i = 0;
        for (; i < array.length - 3; i += 4) {
            hash = hash * BASE_4 + (pair(Elements.get(array, i), Elements.get(array, i + 1)) * BASE_2
                    + pair(Elements.get(array, i + 2), Elements.get(array, i + 3)));
        }
        for (; i < array.length; i++) {
            hash = pair(hash, Elements.get(array, i));
        }
        return hash;
    }

    static int of(char[] array) {
        int hash = 1;
        int i = 0;
        for (; i < array.length - 3; i += 4) {
            hash = hash * BASE_4 + (pair(Elements.get(array, i), Elements.get(array, i + 1)) * BASE_2
                    + pair(Elements.get(array, i + 2), Elements.get(array, i + 3)));
        }
        for (; i < array.length; i++) {
            hash = pair(hash, Elements.get(array, i));
        }
        return hash;
    }

    static int of(int[] array) {
        int hash = 1;
        int i = 0;
        for (; i < array.length - 3; i += 4) {
            hash = hash * BASE_4 + (pair(Elements.get(array, i), Elements.get(array, i + 1)) * BASE_2
                    + pair(Elements.get(array, i + 2), Elements.get(array, i + 3)));
        }
        for (; i < array.length; i++) {
            hash = pair(hash, Elements.get(array, i));
        }
        return hash;
    }

    static int ofUtf16(byte[] text) {
        int length = text.length >> 1;
        int hash = 0;
        int i = 0;
        for (; i < length - 3; i += 4) {
            hash = hash * BASE_4 + (pair(Bytes.getChar(text, 2 * i), Bytes.getChar(text, 2 * i + 2)) * BASE_2
                    + pair(Bytes.getChar(text, 2 * i + 4), Bytes.getChar(text, 2 * i + 6)));
        }
        for (; i < length; i++) {
            hash = pair(hash, Bytes.getChar(text, 2 * i));
        }
        return hash;
    }

    static int ofLatin1(byte[] text) {
        if (Vector.isAvailable()) {
            return ofLatin1ByLongs(text);
        }
        int hash = 0;
        int i = 0;
        for (; i < text.length - 3; i += 4) {
            hash = hash * BASE_4 + (pair(Bytes.getUnsigned(text, i), Bytes.getUnsigned(text, i + 1)) * BASE_2
                    + pair(Bytes.getUnsigned(text, i + 2), Bytes.getUnsigned(text, i + 3)));
        }
        for (; i < text.length; i++) {
            hash = pair(hash, Bytes.getUnsigned(text, i));
        }
        return hash;
    }

    /** Leading zeros add nothing, so the first step takes the odd bytes, and shifts out whatever follows them. */
    @Inline
    private static int ofLatin1ByLongs(byte[] text) {
        if (text.length == 0) {
            return 0;
        }
        int missing = -text.length & Long.BYTES - 1;
        int hash = ofEight(Vector.loadLong(text, 0) << Byte.SIZE * missing);
        for (int i = Long.BYTES - missing; i < text.length; i += Long.BYTES) {
            hash = hash * (BASE_4 * BASE_4) + ofEight(Vector.loadLong(text, i));
        }
        return hash;
    }

    /** Combines neighbours in lanes of 16 and then of 32 bits, none of which can overflow. */
    @Inline
    private static int ofEight(long bytes) {
        long pairs = (bytes & EVEN_BYTES) * BASE + (bytes >>> 8 & EVEN_BYTES);
        long fours = (pairs & EVEN_SHORTS) * BASE_2 + (pairs >>> 16 & EVEN_SHORTS);
        return (int) fours * BASE_4 + (int) (fours >>> 32);
    }

    @Inline
    private static int pair(int first, int second) {
        return first * BASE + second;
    }
}
