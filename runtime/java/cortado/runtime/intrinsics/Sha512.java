package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Inline;

/**
 * The compression function of SHA-384, SHA-512 and its truncations (FIPS 180-4, section 6.4.2).
 *
 * <p>The last 16 words of the message schedule are locals, so that no round touches an array but for its constant. The
 * working variables stay where they are, and each round names them in an order that is rotated by one.
 */
final class Sha512 {
    private static final int ROUNDS = 80;

    private Sha512() {}

    static void compress(long[] state, long[] constants, byte[] block, int start) {
        Elements.checkRange(block.length, start, 16 * Long.BYTES);
        Elements.checkRange(constants.length, 0, ROUNDS);
        long w0 = Bytes.getBigLong(block, start);
        long w1 = Bytes.getBigLong(block, start + 8);
        long w2 = Bytes.getBigLong(block, start + 16);
        long w3 = Bytes.getBigLong(block, start + 24);
        long w4 = Bytes.getBigLong(block, start + 32);
        long w5 = Bytes.getBigLong(block, start + 40);
        long w6 = Bytes.getBigLong(block, start + 48);
        long w7 = Bytes.getBigLong(block, start + 56);
        long w8 = Bytes.getBigLong(block, start + 64);
        long w9 = Bytes.getBigLong(block, start + 72);
        long w10 = Bytes.getBigLong(block, start + 80);
        long w11 = Bytes.getBigLong(block, start + 88);
        long w12 = Bytes.getBigLong(block, start + 96);
        long w13 = Bytes.getBigLong(block, start + 104);
        long w14 = Bytes.getBigLong(block, start + 112);
        long w15 = Bytes.getBigLong(block, start + 120);
        long a = state[0];
        long b = state[1];
        long c = state[2];
        long d = state[3];
        long e = state[4];
        long f = state[5];
        long g = state[6];
        long h = state[7];
        for (int round = 0; ; round += 16) {
            d += h += fromLowHalf(e, f, g, Elements.get(constants, round) + w0);
            h += fromHighHalf(a, b, c);
            c += g += fromLowHalf(d, e, f, Elements.get(constants, round + 1) + w1);
            g += fromHighHalf(h, a, b);
            b += f += fromLowHalf(c, d, e, Elements.get(constants, round + 2) + w2);
            f += fromHighHalf(g, h, a);
            a += e += fromLowHalf(b, c, d, Elements.get(constants, round + 3) + w3);
            e += fromHighHalf(f, g, h);
            h += d += fromLowHalf(a, b, c, Elements.get(constants, round + 4) + w4);
            d += fromHighHalf(e, f, g);
            g += c += fromLowHalf(h, a, b, Elements.get(constants, round + 5) + w5);
            c += fromHighHalf(d, e, f);
            f += b += fromLowHalf(g, h, a, Elements.get(constants, round + 6) + w6);
            b += fromHighHalf(c, d, e);
            e += a += fromLowHalf(f, g, h, Elements.get(constants, round + 7) + w7);
            a += fromHighHalf(b, c, d);
            d += h += fromLowHalf(e, f, g, Elements.get(constants, round + 8) + w8);
            h += fromHighHalf(a, b, c);
            c += g += fromLowHalf(d, e, f, Elements.get(constants, round + 9) + w9);
            g += fromHighHalf(h, a, b);
            b += f += fromLowHalf(c, d, e, Elements.get(constants, round + 10) + w10);
            f += fromHighHalf(g, h, a);
            a += e += fromLowHalf(b, c, d, Elements.get(constants, round + 11) + w11);
            e += fromHighHalf(f, g, h);
            h += d += fromLowHalf(a, b, c, Elements.get(constants, round + 12) + w12);
            d += fromHighHalf(e, f, g);
            g += c += fromLowHalf(h, a, b, Elements.get(constants, round + 13) + w13);
            c += fromHighHalf(d, e, f);
            f += b += fromLowHalf(g, h, a, Elements.get(constants, round + 14) + w14);
            b += fromHighHalf(c, d, e);
            e += a += fromLowHalf(f, g, h, Elements.get(constants, round + 15) + w15);
            a += fromHighHalf(b, c, d);
            if (round == ROUNDS - 16) {
                break;
            }
            w0 += schedule(w1, w9, w14);
            w1 += schedule(w2, w10, w15);
            w2 += schedule(w3, w11, w0);
            w3 += schedule(w4, w12, w1);
            w4 += schedule(w5, w13, w2);
            w5 += schedule(w6, w14, w3);
            w6 += schedule(w7, w15, w4);
            w7 += schedule(w8, w0, w5);
            w8 += schedule(w9, w1, w6);
            w9 += schedule(w10, w2, w7);
            w10 += schedule(w11, w3, w8);
            w11 += schedule(w12, w4, w9);
            w12 += schedule(w13, w5, w10);
            w13 += schedule(w14, w6, w11);
            w14 += schedule(w15, w7, w12);
            w15 += schedule(w0, w8, w13);
        }
        state[0] += a;
        state[1] += b;
        state[2] += c;
        state[3] += d;
        state[4] += e;
        state[5] += f;
        state[6] += g;
        state[7] += h;
    }

    /** T1 of the standard, less {@code h}. */
    @Inline
    private static long fromLowHalf(long e, long f, long g, long input) {
        return input + (g ^ e & (f ^ g)) + (right(e, 14) ^ right(e, 18) ^ right(e, 41));
    }

    /** T2 of the standard. The next round has {@code a ^ b} as its {@code b ^ c}. */
    @Inline
    private static long fromHighHalf(long a, long b, long c) {
        return (b ^ (a ^ b) & (b ^ c)) + right(a ^ right(a ^ right(a, 5), 6), 28);
    }

    /** What a word of the schedule adds to the one 16 before it, given those that lie 15, 7 and 2 before it. */
    @Inline
    private static long schedule(long far, long middle, long near) {
        return (right(far ^ right(far, 7), 1) ^ far >>> 7) + middle + (right(near ^ right(near, 42), 19) ^ near >>> 6);
    }

    @Inline
    private static long right(long word, int distance) {
        return Long.rotateLeft(word, Long.SIZE - distance);
    }
}
