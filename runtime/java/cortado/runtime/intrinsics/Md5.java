package cortado.runtime.intrinsics;

import cortado.runtime.Elements;
import cortado.runtime.link.Inline;

/**
 * The compression function of MD5 (RFC 1321, section 3.4). Each step waits for {@code b}, which the one before has
 * computed, so the sums are arranged to use that as late as they can.
 */
final class Md5 {
    private Md5() {}

    static void compress(int[] state, byte[] block, int start) {
        Elements.checkRange(block.length, start, 16 * Integer.BYTES);
        int x0 = Bytes.getInt(block, start);
        int x1 = Bytes.getInt(block, start + 4);
        int x2 = Bytes.getInt(block, start + 8);
        int x3 = Bytes.getInt(block, start + 12);
        int x4 = Bytes.getInt(block, start + 16);
        int x5 = Bytes.getInt(block, start + 20);
        int x6 = Bytes.getInt(block, start + 24);
        int x7 = Bytes.getInt(block, start + 28);
        int x8 = Bytes.getInt(block, start + 32);
        int x9 = Bytes.getInt(block, start + 36);
        int x10 = Bytes.getInt(block, start + 40);
        int x11 = Bytes.getInt(block, start + 44);
        int x12 = Bytes.getInt(block, start + 48);
        int x13 = Bytes.getInt(block, start + 52);
        int x14 = Bytes.getInt(block, start + 56);
        int x15 = Bytes.getInt(block, start + 60);
        int a = state[0];
        int b = state[1];
        int c = state[2];
        int d = state[3];

        a = first(a + x0 + 0xd76aa478, b, c, d, 7);
        d = first(d + x1 + 0xe8c7b756, a, b, c, 12);
        c = first(c + x2 + 0x242070db, d, a, b, 17);
        b = first(b + x3 + 0xc1bdceee, c, d, a, 22);
        a = first(a + x4 + 0xf57c0faf, b, c, d, 7);
        d = first(d + x5 + 0x4787c62a, a, b, c, 12);
        c = first(c + x6 + 0xa8304613, d, a, b, 17);
        b = first(b + x7 + 0xfd469501, c, d, a, 22);
        a = first(a + x8 + 0x698098d8, b, c, d, 7);
        d = first(d + x9 + 0x8b44f7af, a, b, c, 12);
        c = first(c + x10 + 0xffff5bb1, d, a, b, 17);
        b = first(b + x11 + 0x895cd7be, c, d, a, 22);
        a = first(a + x12 + 0x6b901122, b, c, d, 7);
        d = first(d + x13 + 0xfd987193, a, b, c, 12);
        c = first(c + x14 + 0xa679438e, d, a, b, 17);
        b = first(b + x15 + 0x49b40821, c, d, a, 22);

        a = second(a + x1 + 0xf61e2562, b, c, d, 5);
        d = second(d + x6 + 0xc040b340, a, b, c, 9);
        c = second(c + x11 + 0x265e5a51, d, a, b, 14);
        b = second(b + x0 + 0xe9b6c7aa, c, d, a, 20);
        a = second(a + x5 + 0xd62f105d, b, c, d, 5);
        d = second(d + x10 + 0x02441453, a, b, c, 9);
        c = second(c + x15 + 0xd8a1e681, d, a, b, 14);
        b = second(b + x4 + 0xe7d3fbc8, c, d, a, 20);
        a = second(a + x9 + 0x21e1cde6, b, c, d, 5);
        d = second(d + x14 + 0xc33707d6, a, b, c, 9);
        c = second(c + x3 + 0xf4d50d87, d, a, b, 14);
        b = second(b + x8 + 0x455a14ed, c, d, a, 20);
        a = second(a + x13 + 0xa9e3e905, b, c, d, 5);
        d = second(d + x2 + 0xfcefa3f8, a, b, c, 9);
        c = second(c + x7 + 0x676f02d9, d, a, b, 14);
        b = second(b + x12 + 0x8d2a4c8a, c, d, a, 20);

        a = third(a + x5 + 0xfffa3942, b, c, d, 4);
        d = third(d + x8 + 0x8771f681, a, b, c, 11);
        c = third(c + x11 + 0x6d9d6122, d, a, b, 16);
        b = third(b + x14 + 0xfde5380c, c, d, a, 23);
        a = third(a + x1 + 0xa4beea44, b, c, d, 4);
        d = third(d + x4 + 0x4bdecfa9, a, b, c, 11);
        c = third(c + x7 + 0xf6bb4b60, d, a, b, 16);
        b = third(b + x10 + 0xbebfbc70, c, d, a, 23);
        a = third(a + x13 + 0x289b7ec6, b, c, d, 4);
        d = third(d + x0 + 0xeaa127fa, a, b, c, 11);
        c = third(c + x3 + 0xd4ef3085, d, a, b, 16);
        b = third(b + x6 + 0x04881d05, c, d, a, 23);
        a = third(a + x9 + 0xd9d4d039, b, c, d, 4);
        d = third(d + x12 + 0xe6db99e5, a, b, c, 11);
        c = third(c + x15 + 0x1fa27cf8, d, a, b, 16);
        b = third(b + x2 + 0xc4ac5665, c, d, a, 23);

        a = fourth(a + x0 + 0xf4292244, b, c, d, 6);
        d = fourth(d + x7 + 0x432aff97, a, b, c, 10);
        c = fourth(c + x14 + 0xab9423a7, d, a, b, 15);
        b = fourth(b + x5 + 0xfc93a039, c, d, a, 21);
        a = fourth(a + x12 + 0x655b59c3, b, c, d, 6);
        d = fourth(d + x3 + 0x8f0ccc92, a, b, c, 10);
        c = fourth(c + x10 + 0xffeff47d, d, a, b, 15);
        b = fourth(b + x1 + 0x85845dd1, c, d, a, 21);
        a = fourth(a + x8 + 0x6fa87e4f, b, c, d, 6);
        d = fourth(d + x15 + 0xfe2ce6e0, a, b, c, 10);
        c = fourth(c + x6 + 0xa3014314, d, a, b, 15);
        b = fourth(b + x13 + 0x4e0811a1, c, d, a, 21);
        a = fourth(a + x4 + 0xf7537e82, b, c, d, 6);
        d = fourth(d + x11 + 0xbd3af235, a, b, c, 10);
        c = fourth(c + x2 + 0x2ad7d2bb, d, a, b, 15);
        b = fourth(b + x9 + 0xeb86d391, c, d, a, 21);

        state[0] += a;
        state[1] += b;
        state[2] += c;
        state[3] += d;
    }

    @Inline
    private static int first(int sum, int b, int c, int d, int distance) {
        return b + Integer.rotateLeft(sum + (d ^ b & (c ^ d)), distance);
    }

    /** The two masked terms share no bit, so they can be added one by one. */
    @Inline
    private static int second(int sum, int b, int c, int d, int distance) {
        return b + Integer.rotateLeft(sum + (c & ~d) + (b & d), distance);
    }

    @Inline
    private static int third(int sum, int b, int c, int d, int distance) {
        return b + Integer.rotateLeft(sum + (c ^ d ^ b), distance);
    }

    @Inline
    private static int fourth(int sum, int b, int c, int d, int distance) {
        return b + Integer.rotateLeft(sum + (c ^ (b | ~d)), distance);
    }
}
