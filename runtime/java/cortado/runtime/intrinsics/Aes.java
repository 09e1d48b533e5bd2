package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Inline;

/**
 * The AES cipher and its equivalent inverse (FIPS 197, sections 5.1 and 5.3.5), by table lookups. A block is four
 * big-endian words, one for each column, and is transformed in place.
 *
 * <p>A table has a part of 256 words for each row, which gives what a byte in that row adds to its column once it has
 * been substituted and mixed. A fifth part has the substitution alone, for the last round. As with the JDK's own Java
 * code, which addresses are read depends on the key and the data.
 */
final class Aes {
    static final int WORDS = 4;
    static final int BYTES = 16;

    private static final int PART = 256;

    private static final class Forward {
        static final int[] TABLE = table(substitution(), 2, 1, 1, 3);
    }

    private static final class Inverse {
        static final int[] TABLE = table(inverted(substitution()), 14, 9, 13, 11);
    }

    private Aes() {}

    /** {@code keys} has the round keys in the order of their use. */
    static void encrypt(int[] keys, int[] block) {
        int[] table = Forward.TABLE;
        int last = keys.length - WORDS;
        int a = block[0] ^ keys[0];
        int b = block[1] ^ keys[1];
        int c = block[2] ^ keys[2];
        int d = block[3] ^ keys[3];
        for (int key = WORDS; key < last; key += WORDS) {
            int nextA = Elements.get(keys, key) ^ mixed(table, a, b, c, d);
            int nextB = Elements.get(keys, key + 1) ^ mixed(table, b, c, d, a);
            int nextC = Elements.get(keys, key + 2) ^ mixed(table, c, d, a, b);
            d = Elements.get(keys, key + 3) ^ mixed(table, d, a, b, c);
            a = nextA;
            b = nextB;
            c = nextC;
        }
        block[0] = Elements.get(keys, last) ^ substituted(table, a, b, c, d);
        block[1] = Elements.get(keys, last + 1) ^ substituted(table, b, c, d, a);
        block[2] = Elements.get(keys, last + 2) ^ substituted(table, c, d, a, b);
        block[3] = Elements.get(keys, last + 3) ^ substituted(table, d, a, b, c);
    }

    /** {@code keys} has the last round's key first, and then the others in the order of their use. */
    static void decrypt(int[] keys, int[] block) {
        int[] table = Inverse.TABLE;
        int a = block[0] ^ keys[4];
        int b = block[1] ^ keys[5];
        int c = block[2] ^ keys[6];
        int d = block[3] ^ keys[7];
        for (int key = 2 * WORDS; key <= keys.length - WORDS; key += WORDS) {
            int nextA = Elements.get(keys, key) ^ mixed(table, a, d, c, b);
            int nextB = Elements.get(keys, key + 1) ^ mixed(table, b, a, d, c);
            int nextC = Elements.get(keys, key + 2) ^ mixed(table, c, b, a, d);
            d = Elements.get(keys, key + 3) ^ mixed(table, d, c, b, a);
            a = nextA;
            b = nextB;
            c = nextC;
        }
        block[0] = Elements.get(keys, 0) ^ substituted(table, a, d, c, b);
        block[1] = Elements.get(keys, 1) ^ substituted(table, b, a, d, c);
        block[2] = Elements.get(keys, 2) ^ substituted(table, c, b, a, d);
        block[3] = Elements.get(keys, 3) ^ substituted(table, d, c, b, a);
    }

    /** A column after a full round, less its key. The arguments are the columns from which its rows are shifted in. */
    @Inline
    private static int mixed(int[] table, int row0, int row1, int row2, int row3) {
        return Elements.get(table, row0 >>> 24) ^ Elements.get(table, (row1 >>> 16 & 0xff) + PART)
                ^ (Elements.get(table, (row2 >>> 8 & 0xff) + 2 * PART) ^ Elements.get(table, (row3 & 0xff) + 3 * PART));
    }

    @Inline
    private static int substituted(int[] table, int row0, int row1, int row2, int row3) {
        return Elements.get(table, (row0 >>> 24) + 4 * PART) << 24
                | Elements.get(table, (row1 >>> 16 & 0xff) + 4 * PART) << 16
                | Elements.get(table, (row2 >>> 8 & 0xff) + 4 * PART) << 8
                | Elements.get(table, (row3 & 0xff) + 4 * PART);
    }

    /** The factors are the first column of the mixing matrix. Each further column is the one before, rotated. */
    private static int[] table(int[] substitution, int factor0, int factor1, int factor2, int factor3) {
        int[] table = new int[5 * PART];
        for (int value = 0; value < PART; value++) {
            int image = substitution[value];
            int column = times(image, factor0) << 24 | times(image, factor1) << 16
                    | times(image, factor2) << 8 | times(image, factor3);
            for (int row = 0; row < WORDS; row++) {
                table[row * PART + value] = Integer.rotateRight(column, Byte.SIZE * row);
            }
            table[4 * PART + value] = image;
        }
        return table;
    }

    /** The S-box (section 5.1.1). The powers of 3 are all the units of the field, and 0xf6 is its inverse. */
    private static int[] substitution() {
        int[] images = new int[PART];
        images[0] = 0x63;
        for (int step = 0, value = 1, inverse = 1; step < PART - 1; step++) {
            int spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
            images[value] = (spread ^ spread >> Byte.SIZE ^ 0x63) & 0xff;
            value = times(value, 3);
            inverse = times(inverse, 0xf6);
        }
        return images;
    }

    private static int[] inverted(int[] permutation) {
        int[] inverse = new int[PART];
        for (int value = 0; value < PART; value++) {
            inverse[permutation[value]] = value;
        }
        return inverse;
    }

    /** A product in GF(2^8) (section 4.2). */
    private static int times(int value, int factor) {
        int product = 0;
        for (; factor != 0; factor >>= 1) {
            product ^= value * (factor & 1);
            value = value << 1 ^ 0x11b * (value >> 7);
        }
        return product;
    }
}
