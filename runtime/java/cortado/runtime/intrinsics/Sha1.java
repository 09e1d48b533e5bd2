package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Inline;

/**
 * The compression function of SHA-1 (FIPS 180-4, section 6.1.2). The working variables stay where they are, and each
 * round names them in an order that is rotated by one.
 */
final class Sha1 {
    static final int ROUNDS = 80;

    private Sha1() {}

    /** {@code schedule} is scratch space, with a word for each round. */
    static void compress(int[] state, int[] schedule, byte[] block, int start) {
        Elements.checkRange(block.length, start, 16 * Integer.BYTES);
        Elements.checkRange(schedule.length, 0, ROUNDS);
        expand(schedule, block, start);
        int a = state[0];
        int b = state[1];
        int c = state[2];
        int d = state[3];
        int e = state[4];
        for (int t = 0; t < 20; t += 5) {
            e += Elements.get(schedule, t) + 0x5a827999 + choice(b, c, d) + Integer.rotateLeft(a, 5);
            b = Integer.rotateLeft(b, 30);
            d += Elements.get(schedule, t + 1) + 0x5a827999 + choice(a, b, c) + Integer.rotateLeft(e, 5);
            a = Integer.rotateLeft(a, 30);
            c += Elements.get(schedule, t + 2) + 0x5a827999 + choice(e, a, b) + Integer.rotateLeft(d, 5);
            e = Integer.rotateLeft(e, 30);
            b += Elements.get(schedule, t + 3) + 0x5a827999 + choice(d, e, a) + Integer.rotateLeft(c, 5);
            d = Integer.rotateLeft(d, 30);
            a += Elements.get(schedule, t + 4) + 0x5a827999 + choice(c, d, e) + Integer.rotateLeft(b, 5);
            c = Integer.rotateLeft(c, 30);
        }
        for (int t = 20; t < 40; t += 5) {
            e += Elements.get(schedule, t) + 0x6ed9eba1 + parity(b, c, d) + Integer.rotateLeft(a, 5);
            b = Integer.rotateLeft(b, 30);
            d += Elements.get(schedule, t + 1) + 0x6ed9eba1 + parity(a, b, c) + Integer.rotateLeft(e, 5);
            a = Integer.rotateLeft(a, 30);
            c += Elements.get(schedule, t + 2) + 0x6ed9eba1 + parity(e, a, b) + Integer.rotateLeft(d, 5);
            e = Integer.rotateLeft(e, 30);
            b += Elements.get(schedule, t + 3) + 0x6ed9eba1 + parity(d, e, a) + Integer.rotateLeft(c, 5);
            d = Integer.rotateLeft(d, 30);
            a += Elements.get(schedule, t + 4) + 0x6ed9eba1 + parity(c, d, e) + Integer.rotateLeft(b, 5);
            c = Integer.rotateLeft(c, 30);
        }
        for (int t = 40; t < 60; t += 5) {
            e += Elements.get(schedule, t) + 0x8f1bbcdc + majority(b, c, d) + Integer.rotateLeft(a, 5);
            b = Integer.rotateLeft(b, 30);
            d += Elements.get(schedule, t + 1) + 0x8f1bbcdc + majority(a, b, c) + Integer.rotateLeft(e, 5);
            a = Integer.rotateLeft(a, 30);
            c += Elements.get(schedule, t + 2) + 0x8f1bbcdc + majority(e, a, b) + Integer.rotateLeft(d, 5);
            e = Integer.rotateLeft(e, 30);
            b += Elements.get(schedule, t + 3) + 0x8f1bbcdc + majority(d, e, a) + Integer.rotateLeft(c, 5);
            d = Integer.rotateLeft(d, 30);
            a += Elements.get(schedule, t + 4) + 0x8f1bbcdc + majority(c, d, e) + Integer.rotateLeft(b, 5);
            c = Integer.rotateLeft(c, 30);
        }
        for (int t = 60; t < 80; t += 5) {
            e += Elements.get(schedule, t) + 0xca62c1d6 + parity(b, c, d) + Integer.rotateLeft(a, 5);
            b = Integer.rotateLeft(b, 30);
            d += Elements.get(schedule, t + 1) + 0xca62c1d6 + parity(a, b, c) + Integer.rotateLeft(e, 5);
            a = Integer.rotateLeft(a, 30);
            c += Elements.get(schedule, t + 2) + 0xca62c1d6 + parity(e, a, b) + Integer.rotateLeft(d, 5);
            e = Integer.rotateLeft(e, 30);
            b += Elements.get(schedule, t + 3) + 0xca62c1d6 + parity(d, e, a) + Integer.rotateLeft(c, 5);
            d = Integer.rotateLeft(d, 30);
            a += Elements.get(schedule, t + 4) + 0xca62c1d6 + parity(c, d, e) + Integer.rotateLeft(b, 5);
            c = Integer.rotateLeft(c, 30);
        }
        state[0] += a;
        state[1] += b;
        state[2] += c;
        state[3] += d;
        state[4] += e;
    }

    /** Keeps the last 16 words in locals, so that it only writes the array. */
    private static void expand(int[] schedule, byte[] block, int start) {
        int w0 = put(schedule, 0, Bytes.getBigInt(block, start));
        int w1 = put(schedule, 1, Bytes.getBigInt(block, start + 4));
        int w2 = put(schedule, 2, Bytes.getBigInt(block, start + 8));
        int w3 = put(schedule, 3, Bytes.getBigInt(block, start + 12));
        int w4 = put(schedule, 4, Bytes.getBigInt(block, start + 16));
        int w5 = put(schedule, 5, Bytes.getBigInt(block, start + 20));
        int w6 = put(schedule, 6, Bytes.getBigInt(block, start + 24));
        int w7 = put(schedule, 7, Bytes.getBigInt(block, start + 28));
        int w8 = put(schedule, 8, Bytes.getBigInt(block, start + 32));
        int w9 = put(schedule, 9, Bytes.getBigInt(block, start + 36));
        int w10 = put(schedule, 10, Bytes.getBigInt(block, start + 40));
        int w11 = put(schedule, 11, Bytes.getBigInt(block, start + 44));
        int w12 = put(schedule, 12, Bytes.getBigInt(block, start + 48));
        int w13 = put(schedule, 13, Bytes.getBigInt(block, start + 52));
        int w14 = put(schedule, 14, Bytes.getBigInt(block, start + 56));
        int w15 = put(schedule, 15, Bytes.getBigInt(block, start + 60));
        for (int t = 16; t < ROUNDS; t += 16) {
            w0 = put(schedule, t, Integer.rotateLeft(w0 ^ w2 ^ w8 ^ w13, 1));
            w1 = put(schedule, t + 1, Integer.rotateLeft(w1 ^ w3 ^ w9 ^ w14, 1));
            w2 = put(schedule, t + 2, Integer.rotateLeft(w2 ^ w4 ^ w10 ^ w15, 1));
            w3 = put(schedule, t + 3, Integer.rotateLeft(w3 ^ w5 ^ w11 ^ w0, 1));
            w4 = put(schedule, t + 4, Integer.rotateLeft(w4 ^ w6 ^ w12 ^ w1, 1));
            w5 = put(schedule, t + 5, Integer.rotateLeft(w5 ^ w7 ^ w13 ^ w2, 1));
            w6 = put(schedule, t + 6, Integer.rotateLeft(w6 ^ w8 ^ w14 ^ w3, 1));
            w7 = put(schedule, t + 7, Integer.rotateLeft(w7 ^ w9 ^ w15 ^ w4, 1));
            w8 = put(schedule, t + 8, Integer.rotateLeft(w8 ^ w10 ^ w0 ^ w5, 1));
            w9 = put(schedule, t + 9, Integer.rotateLeft(w9 ^ w11 ^ w1 ^ w6, 1));
            w10 = put(schedule, t + 10, Integer.rotateLeft(w10 ^ w12 ^ w2 ^ w7, 1));
            w11 = put(schedule, t + 11, Integer.rotateLeft(w11 ^ w13 ^ w3 ^ w8, 1));
            w12 = put(schedule, t + 12, Integer.rotateLeft(w12 ^ w14 ^ w4 ^ w9, 1));
            w13 = put(schedule, t + 13, Integer.rotateLeft(w13 ^ w15 ^ w5 ^ w10, 1));
            w14 = put(schedule, t + 14, Integer.rotateLeft(w14 ^ w0 ^ w6 ^ w11, 1));
            w15 = put(schedule, t + 15, Integer.rotateLeft(w15 ^ w1 ^ w7 ^ w12, 1));
        }
    }

    @Inline
    private static int put(int[] schedule, int index, int word) {
        Elements.set(schedule, index, word);
        return word;
    }

    @Inline
    private static int choice(int x, int y, int z) {
        return z ^ x & (y ^ z);
    }

    @Inline
    private static int parity(int x, int y, int z) {
        return x ^ y ^ z;
    }

    @Inline
    private static int majority(int x, int y, int z) {
        return x & (y | z) | y & z;
    }
}
