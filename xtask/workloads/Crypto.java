// The JDK's cryptography: digests, a cipher, and the arithmetic of public keys.
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

public class Crypto {
    static long work(Random random) throws GeneralSecurityException {
        byte[] data = new byte[1 << 18];
        random.nextBytes(data);
        byte[] key = MessageDigest.getInstance("SHA-256").digest(data);
        byte[] start = MessageDigest.getInstance("MD5").digest(data);
        Cipher cipher = Cipher.getInstance("AES/CBC/PKCS5Padding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(start));
        byte[] digest = MessageDigest.getInstance("SHA-512").digest(cipher.doFinal(data));
        BigInteger modulus = new BigInteger(1024, random).setBit(0).setBit(1023);
        BigInteger power = new BigInteger(1, digest).modPow(new BigInteger(1024, random), modulus);
        return Arrays.hashCode(digest) + power.pow(8).toString().hashCode();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        Random random = new Random(seed);
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 8; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 20; i++) {
                checksum = checksum * 31 + work(random);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
