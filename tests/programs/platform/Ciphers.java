// Covers ciphers, keys, signatures, key agreement, certificates and a provider of the program's own.
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.security.*;
import java.security.cert.*;
import java.security.spec.*;
import java.util.*;
import java.util.concurrent.Callable;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Ciphers {
    static final byte[] TEXT = "sixteen byte msg".getBytes(StandardCharsets.UTF_8);
    static final SecretKey KEY = new SecretKeySpec(new byte[32], "AES");

    static final String CERTIFICATE = """
            -----BEGIN CERTIFICATE-----
            MIIBNTCB3KADAgECAgkA5JPpPWq55lQwCgYIKoZIzj0EAwMwDzENMAsGA1UEAxME
            dGVzdDAeFw0yNjEyMjUxOTA3NDNaFw0yNzAzMjUxOTA3NDNaMA8xDTALBgNVBAMT
            BHRlc3QwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNCAAQsK+GMFXZ0y1yQXecwoBe4
            QEKpd7suZAJ/MPfkIViPH9xzi2fcwPaek8efJXQPBZcl3A4szIoLfEOxtmMIdJCE
            oyEwHzAdBgNVHQ4EFgQUyMVBxsLUvRtJO44Ra/Gt0GhutFwwCgYIKoZIzj0EAwMD
            SAAwRQIhALhL1IOnzU1yzwx35AJSDHPBwrgJ8yf70NXCK1GNEQ57AiBPRERwEL9n
            yPI3VBj5m8mBPwQi3hKk4ENjHlHMn+IiDQ==
            -----END CERTIFICATE-----
            """;

    public static void main(String[] args) throws Exception {
        symmetric();
        asymmetric();
        certificates();
        failures();
        providers();
    }

    static void symmetric() throws Exception {
        roundTrip("AES", KEY, null);
        roundTrip("AES/CBC/PKCS5Padding", KEY, new IvParameterSpec(TEXT));
        roundTrip("aes/ctr/nopadding", KEY, new IvParameterSpec(TEXT));
        roundTrip("AES/GCM/NoPadding", KEY, new GCMParameterSpec(128, TEXT, 0, 12));
        roundTrip("ChaCha20-Poly1305", new SecretKeySpec(new byte[32], "ChaCha20"), new IvParameterSpec(TEXT, 0, 12));
        PBEKeySpec password = new PBEKeySpec("secret".toCharArray(), TEXT, 100, 128);
        SecretKeyFactory derivation = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256");
        System.out.println(hex(derivation.generateSecret(password).getEncoded()));
        KeyGenerator generator = KeyGenerator.getInstance("AES");
        generator.init(192);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", "SunJCE");
        cipher.init(Cipher.ENCRYPT_MODE, generator.generateKey());
        System.out.println(cipher.getParameters().getParameterSpec(GCMParameterSpec.class).getTLen() + " "
                + cipher.getProvider() + " " + Cipher.getMaxAllowedKeyLength("AES"));
    }

    static void roundTrip(String transformation, Key key, AlgorithmParameterSpec parameters) throws Exception {
        Cipher cipher = Cipher.getInstance(transformation);
        cipher.init(Cipher.ENCRYPT_MODE, key, parameters);
        byte[] secret = cipher.doFinal(TEXT);
        cipher = Cipher.getInstance(transformation);
        cipher.init(Cipher.DECRYPT_MODE, key, parameters);
        System.out.println(hex(secret) + " " + Arrays.equals(cipher.doFinal(secret), TEXT));
    }

    static void asymmetric() throws Exception {
        KeyPair rsa = generate("RSA", 1024);
        sign("SHA256withRSA", rsa);
        Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
        cipher.init(Cipher.ENCRYPT_MODE, rsa.getPublic());
        byte[] secret = cipher.doFinal(TEXT);
        cipher.init(Cipher.DECRYPT_MODE, rsa.getPrivate());
        System.out.println(Arrays.equals(cipher.doFinal(secret), TEXT));

        sign("Ed25519", generate("Ed25519", 255));
        KeyPair first = generate("EC", 256);
        KeyPair second = generate("EC", 256);
        sign("SHA256withECDSA", first);
        System.out.println(Arrays.equals(agree(first, second), agree(second, first)));
    }

    static KeyPair generate(String algorithm, int bits) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(bits);
        KeyPair pair = generator.generateKeyPair();
        KeyFactory factory = KeyFactory.getInstance(algorithm);
        return new KeyPair(factory.generatePublic(new X509EncodedKeySpec(pair.getPublic().getEncoded())),
                factory.generatePrivate(new PKCS8EncodedKeySpec(pair.getPrivate().getEncoded())));
    }

    static void sign(String algorithm, KeyPair pair) throws Exception {
        Signature signature = Signature.getInstance(algorithm);
        signature.initSign(pair.getPrivate());
        signature.update(TEXT);
        byte[] signed = signature.sign();
        for (int length : new int[] {TEXT.length, TEXT.length - 1}) {
            signature.initVerify(pair.getPublic());
            signature.update(TEXT, 0, length);
            System.out.println(signature.getProvider().getName() + " " + signature.verify(signed));
        }
    }

    static byte[] agree(KeyPair own, KeyPair other) throws Exception {
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(own.getPrivate());
        agreement.doPhase(other.getPublic(), true);
        return agreement.generateSecret();
    }

    static void certificates() throws Exception {
        X509Certificate certificate = (X509Certificate) CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(CERTIFICATE.getBytes(StandardCharsets.US_ASCII)));
        certificate.verify(certificate.getPublicKey());
        System.out.println(certificate.getSubjectX500Principal() + " " + certificate.getNonCriticalExtensionOIDs());

        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        store.setCertificateEntry("only", certificate);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        store.store(file, "secret".toCharArray());
        store.load(new ByteArrayInputStream(file.toByteArray()), "secret".toCharArray());
        System.out.println(certificate.equals(store.getCertificate("only")));

        CertPath path = CertificateFactory.getInstance("X.509").generateCertPath(List.of(certificate));
        PKIXParameters trust = new PKIXParameters(store);
        trust.setDate(certificate.getNotBefore());
        for (boolean checksRevocation : new boolean[] {true, false}) {
            trust.setRevocationEnabled(checksRevocation);
            attempt(() -> ((PKIXCertPathValidatorResult) CertPathValidator.getInstance("PKIX").validate(path, trust)).getPublicKey().getAlgorithm());
        }
    }

    static void failures() {
        attempt(() -> Cipher.getInstance("Rot13"));
        attempt(() -> Cipher.getInstance("AES/XYZ/NoPadding"));
        attempt(() -> Cipher.getInstance("AES", "Nobody"));
        attempt(() -> Signature.getInstance("Thumb"));
        for (String provider : List.of("SUN", "SunJCE", "SunEC", "Nobody", "")) {
            attempt(() -> MessageDigest.getInstance("MD5", provider).getAlgorithm());
            attempt(() -> Mac.getInstance("HmacMD5", provider).getAlgorithm());
            attempt(() -> SecureRandom.getInstance("DRBG", provider).getAlgorithm());
        }
        attempt(() -> MessageDigest.getInstance("Thumb", "SUN"));
        attempt(() -> {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(Cipher.DECRYPT_MODE, KEY, new GCMParameterSpec(128, TEXT));
            return cipher.doFinal(TEXT);
        });
    }

    static void providers() throws Exception {
        System.out.println(Security.getProperty("keystore.type") + " " + Security.getProviders()[0].getName() + " "
                + Security.getAlgorithms("Signature").contains("SHA256WITHRSA"));
        System.out.println(hex(MessageDigest.getInstance("MD5", Security.getProvider("SUN")).digest(TEXT)));
        Provider sun = Security.getProvider("SUN");
        System.out.println(new TreeSet<>(Security.getAlgorithms("MessageDigest")) + " "
                + sun.getServices().stream().filter(service -> service.getType().equals("Signature")).count());
        System.out.println(Arrays.toString(Security.getProviders("KeyPairGenerator.dsa KeySize:1024")) + " "
                + sun.getProperty("Alg.Alias.MessageDigest.SHA256") + " " + Security.getProviders("Mac.None") + " "
                + sun.getService("MessageDigest", "MD5").getAttribute("ImplementedIn"));
        attempt(() -> MessageDigest.getInstance("Sum"));
        Security.addProvider(new Own());
        System.out.println(hex(MessageDigest.getInstance("Sum").digest(TEXT)));
        System.out.println(MessageDigest.getInstance("sum", "Own").getProvider());
        System.out.println(SecureRandom.getInstance("Dice").nextInt() + " "
                + SecureRandom.getInstance("Dice", "Own").getProvider() + " "
                + SecureRandom.getInstance("Dice", Security.getProvider("Own")).getAlgorithm() + " "
                + SecureRandom.getInstance("DRBG", Security.getProvider("SUN")).getAlgorithm());

        System.out.println(MessageDigest.getInstance("MD5").getProvider().getName());
        Security.removeProvider("Own");
        Security.insertProviderAt(new Own(), 1);
        System.out.println(MessageDigest.getInstance("MD5").getProvider().getName());
        System.out.println(new SecureRandom().getAlgorithm() + " " + new SecureRandom(TEXT).nextInt());
        Security.removeProvider("SunJCE");
        attempt(() -> Mac.getInstance("HmacMD5"));
    }

    static class Own extends Provider {
        Own() {
            super("Own", "1", "a checksum");
            put("MessageDigest.Sum", Sum.class.getName());
            put("MessageDigest.MD5", Sum.class.getName());
            put("SecureRandom.Dice", Dice.class.getName());
        }
    }

    public static class Dice extends SecureRandomSpi {
        @Override
        protected void engineSetSeed(byte[] seed) {}

        @Override
        protected void engineNextBytes(byte[] bytes) {
            Arrays.fill(bytes, (byte) 4);
        }

        @Override
        protected byte[] engineGenerateSeed(int size) {
            return new byte[size];
        }
    }

    public static class Sum extends MessageDigestSpi {
        byte total;

        @Override
        protected void engineUpdate(byte input) {
            total += input;
        }

        @Override
        protected void engineUpdate(byte[] input, int offset, int length) {
            for (int i = offset; i < offset + length; i++) {
                total += input[i];
            }
        }

        @Override
        protected byte[] engineDigest() {
            return new byte[] {total};
        }

        @Override
        protected void engineReset() {
            total = 0;
        }
    }

    static void attempt(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(bytes);
    }
}
