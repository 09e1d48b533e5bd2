package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Inline;

/**
 * Products of natural numbers, which are the first words of arrays, the most significant first.
 *
 * <p>Wasm has no product wider than 64 bits, so the words have 32. What a product of two words costs is mostly loads,
 * stores and their checks, so {@link #addProduct} takes four words of the multiplier in each pass.
 */
final class Magnitudes {
    private static final int STRIDE = 4;
    private static final long WORD = 0xffff_ffffL;

    private Magnitudes() {}

    /** The words of {@code product} must be zero at first. */
    static void multiply(int[] x, int xLength, int[] y, int yLength, int[] product) {
        Elements.checkRange(x.length, 0, xLength);
        Elements.checkRange(y.length, 0, yLength);
        Elements.checkRange(product.length, 0, xLength + yLength);
        for (int end = yLength; end > 0; end -= STRIDE) {
            addProduct(product, xLength + end, x, 0, xLength, pair(y, end - 2), pair(y, end));
        }
    }

    /**
     * Adds the products of different groups of words once, doubles that, and then adds the squares of the groups. The
     * words of {@code product} must be zero at first.
     */
    static void square(int[] x, int length, int[] product) {
        Elements.checkRange(x.length, 0, length);
        Elements.checkRange(product.length, 0, 2 * length);
        for (int end = length; end > STRIDE; end -= STRIDE) {
            addProduct(product, 2 * end - STRIDE, x, 0, end - STRIDE, pair(x, end - 2), pair(x, end));
        }
        for (int i = 2 * length - 1, below = 0; i >= 0; i--) {
            int word = Elements.get(product, i);
            Elements.set(product, i, word << 1 | below >>> 31);
            below = word;
        }
        for (int end = length; end > 0; end -= STRIDE) {
            addProduct(product, 2 * end, x, Math.max(end - STRIDE, 0), end, pair(x, end - 2), pair(x, end));
        }
    }

    /**
     * Montgomery's reduction: divides a product of {@code 2 * length} words by 2^(32 * length), modulo an odd number of
     * {@code length} words. The result takes the first half of the product's place.
     *
     * @param length an even number
     * @param inverse the inverse of the negated modulus, modulo 2^64
     */
    static void reduce(int[] product, int[] modulus, int length, long inverse) {
        Elements.checkRange(product.length, 0, 2 * length);
        Elements.checkRange(modulus.length, 0, length);
        long lowModulus = pair(modulus, length);
        long highModulus = pair(modulus, length - 2);
        int overflow = 0;
        for (int end = 2 * length; end > length; end -= STRIDE) {
            // The multiple of the modulus that clears the next four words, or the last two.
            long lowest = pair(product, end);
            long low = lowest * inverse;
            long carried = highProduct(low, lowModulus) + ((lowest | -lowest) >>> 63);
            long high = end - length < STRIDE ? 0 : (pair(product, end - 2) + low * highModulus + carried) * inverse;
            overflow += addProduct(product, end, modulus, 0, length, high, low);
        }
        while (overflow > 0 || !isLess(product, modulus, length)) {
            overflow -= subtract(product, modulus, length);
        }
    }

    /**
     * Multiplies the words of {@code x} from {@code start} up to {@code end} by a number of 128 bits, and adds that to
     * the words of {@code sum} before {@code sumEnd}. Gives the carry out of the first word of {@code sum}.
     */
    private static int addProduct(int[] sum, int sumEnd, int[] x, int start, int end, long high, long low) {
        long factor0 = low & WORD;
        long factor1 = low >>> 32;
        long factor2 = high & WORD;
        long factor3 = high >>> 32;
        long carry0 = 0;
        long carry1 = 0;
        long carry2 = 0;
        long carry3 = 0;
        int at = sumEnd - 1;
        // A product of two words plus two more words just fits into 64 bits.
        for (int i = end - 1; i >= start; i--, at--) {
            long word = Elements.get(x, i) & WORD;
            long column = word * factor0 + (Elements.get(sum, at) & WORD) + carry0;
            Elements.set(sum, at, (int) column);
            column = word * factor1 + carry1 + (column >>> 32);
            carry0 = column & WORD;
            column = word * factor2 + carry2 + (column >>> 32);
            carry1 = column & WORD;
            column = word * factor3 + carry3 + (column >>> 32);
            carry2 = column & WORD;
            carry3 = column >>> 32;
        }
        for (; at >= 0 && (carry0 | carry1 | carry2 | carry3) != 0; at--) {
            long column = (Elements.get(sum, at) & WORD) + carry0;
            Elements.set(sum, at, (int) column);
            carry0 = carry1 + (column >>> 32);
            carry1 = carry2;
            carry2 = carry3;
            carry3 = 0;
        }
        return (int) carry0;
    }

    /** The two words before {@code end}. Those before the start of the array are zero. */
    @Inline
    private static long pair(int[] words, int end) {
        long low = end > 0 ? Elements.get(words, end - 1) & WORD : 0;
        return end > 1 ? (long) Elements.get(words, end - 2) << 32 | low : low;
    }

    /** The high half of an unsigned product. */
    @Inline
    private static long highProduct(long x, long y) {
        long middle = (x >>> 32) * (y & WORD) + ((x & WORD) * (y & WORD) >>> 32);
        return (x >>> 32) * (y >>> 32) + (middle >>> 32) + ((x & WORD) * (y >>> 32) + (middle & WORD) >>> 32);
    }

    private static boolean isLess(int[] x, int[] y, int length) {
        for (int i = 0; i < length; i++) {
            if (Elements.get(x, i) != Elements.get(y, i)) {
                return (Elements.get(x, i) & WORD) < (Elements.get(y, i) & WORD);
            }
        }
        return false;
    }

    /** Takes {@code y} from {@code x}, and gives the borrow. */
    private static int subtract(int[] x, int[] y, int length) {
        long borrow = 0;
        for (int i = length - 1; i >= 0; i--) {
            long difference = (Elements.get(x, i) & WORD) - (Elements.get(y, i) & WORD) - borrow;
            Elements.set(x, i, (int) difference);
            borrow = difference >>> 63;
        }
        return (int) borrow;
    }
}
