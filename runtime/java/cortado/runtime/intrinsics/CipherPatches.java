package cortado.runtime.intrinsics;

import cortado.runtime.link.Alias;
import cortado.runtime.link.ForSpeed;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Replaces the inner loops of AES and its common modes. Key schedules, buffering and padding remain the JDK's. */
final class CipherPatches {
    private CipherPatches() {}

    @Patch("com/sun/crypto/provider/SymmetricCipher")
    static class BlockCipher {}

    @Patch("com/sun/crypto/provider/AESCrypt")
    @ForSpeed
    static final class AesPatch extends BlockCipher {
        /** The round keys for the direction that the cipher is set up for. */
        @Alias
        int[] K;

        @Replace
        private void implEncryptBlock(byte[] source, int from, byte[] target, int to) {
            int[] block = new int[Aes.WORDS];
            AesModes.load(block, source, from);
            Aes.encrypt(K, block);
            AesModes.store(block, target, to);
        }

        @Replace
        private void implDecryptBlock(byte[] source, int from, byte[] target, int to) {
            int[] block = new int[Aes.WORDS];
            AesModes.load(block, source, from);
            Aes.decrypt(K, block);
            AesModes.store(block, target, to);
        }
    }

    @Patch("com/sun/crypto/provider/FeedbackCipher")
    static class Mode {
        @Alias
        BlockCipher embeddedCipher;
    }

    @Patch("com/sun/crypto/provider/CipherBlockChaining")
    @ForSpeed
    static final class ChainingPatch extends Mode {
        /** The last block of cipher text. */
        @Alias
        byte[] r;

        @Replace
        private int implEncrypt(byte[] source, int from, int count, byte[] target, int to) {
            if (!(embeddedCipher instanceof AesPatch aes)) {
                return encryptAny(source, from, count, target, to);
            }
            AesModes.encryptChained(aes.K, r, source, from, target, to, count);
            return count;
        }

        @Replace
        private int implDecrypt(byte[] source, int from, int count, byte[] target, int to) {
            if (!(embeddedCipher instanceof AesPatch aes)) {
                return decryptAny(source, from, count, target, to);
            }
            AesModes.decryptChained(aes.K, r, source, from, target, to, count);
            return count;
        }

        @Original("implEncrypt")
        private native int encryptAny(byte[] source, int from, int count, byte[] target, int to);

        @Original("implDecrypt")
        private native int decryptAny(byte[] source, int from, int count, byte[] target, int to);
    }

    @Patch("com/sun/crypto/provider/CounterMode")
    @ForSpeed
    static final class CounterPatch extends Mode {
        @Alias
        byte[] counter;

        /** How much of the current block of the key stream has been used. */
        @Alias
        int used;

        /** Leaves the partial blocks at both ends to the JDK. */
        @Replace
        private int implCrypt(byte[] source, int from, int count, byte[] target, int to) {
            int done = 0;
            if (embeddedCipher instanceof AesPatch aes && count >= 2 * Aes.BYTES) {
                int head = cryptAny(source, from, Aes.BYTES - used, target, to);
                int whole = count - head & -Aes.BYTES;
                AesModes.addKeyStream(aes.K, counter, source, from + head, target, to + head, whole);
                done = head + whole;
            }
            return done + cryptAny(source, from + done, count - done, target, to + done);
        }

        @Original("implCrypt")
        private native int cryptAny(byte[] source, int from, int count, byte[] target, int to);
    }

    @Patch("com/sun/crypto/provider/GHASH")
    @ForSpeed
    static final class GhashPatch {
        @Replace
        private static void blockMult(long[] value, long[] key) {
            Ghash.multiply(value, key);
        }
    }
}
