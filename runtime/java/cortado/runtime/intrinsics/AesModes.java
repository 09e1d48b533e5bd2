package cortado.runtime.intrinsics;

import cortado.runtime.Elements;

/**
 * AES on byte arrays, alone and in two modes of NIST SP 800-38A. The modes take whole blocks, and keep what they carry
 * from one to the next in words. A block is read before any of it is written, so input and output may be one range.
 */
final class AesModes {
    private AesModes() {}

    static void load(int[] block, byte[] bytes, int start) {
        Elements.checkRange(bytes.length, start, Aes.BYTES);
        for (int i = 0; i < Aes.WORDS; i++) {
            block[i] = Bytes.getBigInt(bytes, start + Integer.BYTES * i);
        }
    }

    static void store(int[] block, byte[] bytes, int start) {
        Elements.checkRange(bytes.length, start, Aes.BYTES);
        for (int i = 0; i < Aes.WORDS; i++) {
            Bytes.putBigInt(bytes, start + Integer.BYTES * i, block[i]);
        }
    }

    /** Cipher block chaining (section 6.2). {@code chain} has the last block of cipher text, before and after. */
    static void encryptChained(int[] keys, byte[] chain, byte[] source, int from, byte[] target, int to, int count) {
        Elements.checkRange(source.length, from, count);
        int[] block = new int[Aes.WORDS];
        load(block, chain, 0);
        for (int done = 0; done <= count - Aes.BYTES; done += Aes.BYTES) {
            for (int i = 0; i < Aes.WORDS; i++) {
                block[i] ^= Bytes.getBigInt(source, from + done + Integer.BYTES * i);
            }
            Aes.encrypt(keys, block);
            store(block, target, to + done);
        }
        store(block, chain, 0);
    }

    static void decryptChained(int[] keys, byte[] chain, byte[] source, int from, byte[] target, int to, int count) {
        int[] block = new int[Aes.WORDS];
        int[] previous = new int[Aes.WORDS];
        load(previous, chain, 0);
        for (int done = 0; done <= count - Aes.BYTES; done += Aes.BYTES) {
            load(block, source, from + done);
            int a = block[0];
            int b = block[1];
            int c = block[2];
            int d = block[3];
            Aes.decrypt(keys, block);
            block[0] ^= previous[0];
            block[1] ^= previous[1];
            block[2] ^= previous[2];
            block[3] ^= previous[3];
            previous[0] = a;
            previous[1] = b;
            previous[2] = c;
            previous[3] = d;
            store(block, target, to + done);
        }
        store(previous, chain, 0);
    }

    /** Counter mode (section 6.5). {@code counter} is the next block to encrypt, before and after. */
    static void addKeyStream(int[] keys, byte[] counter, byte[] source, int from, byte[] target, int to, int count) {
        Elements.checkRange(source.length, from, count);
        int[] block = new int[Aes.WORDS];
        int[] next = new int[Aes.WORDS];
        load(next, counter, 0);
        for (int done = 0; done <= count - Aes.BYTES; done += Aes.BYTES) {
            block[0] = next[0];
            block[1] = next[1];
            block[2] = next[2];
            block[3] = next[3];
            increment(next);
            Aes.encrypt(keys, block);
            for (int i = 0; i < Aes.WORDS; i++) {
                block[i] ^= Bytes.getBigInt(source, from + done + Integer.BYTES * i);
            }
            store(block, target, to + done);
        }
        store(next, counter, 0);
    }

    private static void increment(int[] counter) {
        int index = Aes.WORDS - 1;
        while (++counter[index] == 0 && index > 0) {
            index--;
        }
    }
}
