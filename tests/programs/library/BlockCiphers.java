// Covers digests and the modes of AES at every length around their blocks: in pieces, at offsets, and in place.
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class BlockCiphers {
    static final byte[] NOISE = new byte[3000];
    static long sum;

    public static void main(String[] args) throws Exception {
        new Random(197).nextBytes(NOISE);
        for (String name : new String[] {"MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA-512/256"}) {
            digest(MessageDigest.getInstance(name));
            report(name);
        }
        for (int keySize = 16; keySize <= 32; keySize += 8) {
            SecretKeySpec key = new SecretKeySpec(NOISE, keySize, keySize, "AES");
            cipher("AES/ECB/PKCS5Padding", key, null);
            cipher("AES/CBC/PKCS5Padding", key, new IvParameterSpec(NOISE, 9, 16));
            cipher("AES/CFB/NoPadding", key, new IvParameterSpec(NOISE, 9, 16));
            cipher("AES/GCM/NoPadding", key, new GCMParameterSpec(128, NOISE, 9, keySize - 4));
            // The counter carries through this many bytes.
            for (int ones : new int[] {4, 8, 16}) {
                byte[] counter = new byte[16];
                Arrays.fill(counter, 16 - ones, 16, (byte) -1);
                counter[15] = -3;
                cipher("AES/CTR/NoPadding", key, new IvParameterSpec(counter));
            }
        }
        SecretKeySpec other = new SecretKeySpec(NOISE, 0, 24, "DESede");
        cipher("DESede/CBC/PKCS5Padding", other, new IvParameterSpec(NOISE, 9, 8));
        cipher("DESede/CTR/NoPadding", other, new IvParameterSpec(NOISE, 9, 8));
    }

    static void digest(MessageDigest digest) throws Exception {
        for (int length = 0; length < 400; length++) {
            digest.update(NOISE, length % 9, length);
            MessageDigest copy = (MessageDigest) digest.clone();
            copy.update(NOISE, NOISE.length - length, length);
            note(digest.digest());
            note(copy.digest());
        }
        try {
            digest.update(NOISE, NOISE.length - 127, 128);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }

    static void cipher(String name, SecretKeySpec key, AlgorithmParameterSpec start) throws GeneralSecurityException {
        for (int length = 0; length < 2000; length += length < 100 ? 1 : 611) {
            int split = length * 7 % (length + 1) / 3;
            Cipher cipher = Cipher.getInstance(name);
            cipher.init(Cipher.ENCRYPT_MODE, key, start);
            authenticate(cipher, length);
            byte[] secret = new byte[length + 40];
            int size = cipher.update(NOISE, 5, split, secret, 3);
            size += cipher.doFinal(NOISE, 5 + split, length - split, secret, 3 + size);
            note(secret);

            // The output starts before the input, on it, or after it.
            int to = length % 3 * 3;
            cipher.init(Cipher.DECRYPT_MODE, key, start);
            authenticate(cipher, length);
            byte[] shared = secret.clone();
            int plain = cipher.doFinal(shared, 3, size, shared, to);
            if (!Arrays.equals(shared, to, to + plain, NOISE, 5, 5 + length)) {
                System.out.println("no round trip at " + length);
            }

            secret[3 + length / 2] ^= 4;
            try {
                authenticate(cipher, length);
                note(cipher.doFinal(secret, 3, size));
            } catch (GeneralSecurityException e) {
                note(e.toString().getBytes());
            }
        }
        report(name + " " + key.getEncoded().length);
    }

    static void authenticate(Cipher cipher, int length) {
        if (cipher.getAlgorithm().contains("GCM")) {
            cipher.updateAAD(ByteBuffer.wrap(NOISE, 1, length / 2));
        }
    }

    static void note(byte[] bytes) {
        for (byte value : bytes) {
            sum = sum * 1_000_003 + value;
        }
    }

    static void report(String label) {
        System.out.println(label + ": " + Long.toHexString(sum));
        sum = 0;
    }
}
