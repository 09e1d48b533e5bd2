package cortado.runtime.security;

import cortado.runtime.ClassAction;
import cortado.runtime.Release;
import cortado.runtime.host.Host;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.security.GeneralSecurityException;
import java.security.MessageDigestSpi;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.security.SecureRandomSpi;
import java.util.Objects;
import javax.crypto.MacSpi;

/** Makes digests, MACs and generators of random numbers without the JDK's list of providers. */
final class EnginePatches {
    private EnginePatches() {}

    /** Stands for one of the JDK's providers. It has the name, but lists no services. */
    @SuppressWarnings("serial")
    private static final class Named extends Provider {
        static final Provider SUN = new Named("SUN");
        static final Provider SUN_JCE = new Named("SunJCE");

        Named(String name) {
            super(name, Integer.toString(Release.feature()), name);
        }
    }

    private static void requireProvider(String name, String expected) throws NoSuchProviderException {
        if (name == null || name.isEmpty()) {
            throw new IllegalArgumentException("missing provider");
        }
        if (!name.equals(expected)) {
            throw new NoSuchProviderException("no such provider: " + name);
        }
    }

    @Patch("java/security/MessageDigest")
    static class DigestPatch {
        @Replace
        @Inline
        static DigestPatch getInstance(String algorithm) throws NoSuchAlgorithmException {
            ClassAction factory = Algorithms.DIGESTS.find(Objects.requireNonNull(algorithm, "null algorithm name"));
            if (factory == null) {
                throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
            }
            return new CloneableDigest((MessageDigestSpi) factory.run(), algorithm, Named.SUN);
        }

        @Replace
        @Inline
        static DigestPatch getInstance(String algorithm, String provider) throws GeneralSecurityException {
            requireProvider(provider, "SUN");
            return getInstance(algorithm);
        }
    }

    @Patch("java/security/MessageDigest$Delegate$CloneableDelegate")
    static final class CloneableDigest extends DigestPatch {
        @Alias
        CloneableDigest(MessageDigestSpi implementation, String algorithm, Provider provider) {}
    }

    @Patch("javax/crypto/Mac")
    static final class MacPatch {
        @Alias
        MacPatch(MacSpi implementation, Provider provider, String algorithm) {}

        @Replace
        @Inline
        static MacPatch getInstance(String algorithm) throws NoSuchAlgorithmException {
            ClassAction factory = Algorithms.MACS.find(Objects.requireNonNull(algorithm, "null algorithm name"));
            if (factory == null) {
                throw new NoSuchAlgorithmException("Algorithm " + algorithm + " not available");
            }
            return new MacPatch((MacSpi) factory.run(), Named.SUN_JCE, algorithm);
        }

        @Replace
        @Inline
        static MacPatch getInstance(String algorithm, String provider) throws GeneralSecurityException {
            requireProvider(provider, "SunJCE");
            return getInstance(algorithm);
        }
    }

    /** The host's source of entropy. Seeds can add nothing to it. */
    @SuppressWarnings("serial")
    private static final class HostRandom extends SecureRandomSpi {
        @Override
        protected void engineSetSeed(byte[] seed) {}

        @Override
        protected void engineNextBytes(byte[] bytes) {
            Host.randomize(bytes);
        }

        @Override
        protected byte[] engineGenerateSeed(int size) {
            byte[] seed = new byte[size];
            Host.randomize(seed);
            return seed;
        }

        @Override
        public String toString() {
            return "NativePRNG";
        }
    }

    @Patch("java/security/SecureRandom")
    static final class SecureRandomPatch {
        @Alias
        private SecureRandomSpi secureRandomSpi;

        @Alias
        private Provider provider;

        @Alias
        private String algorithm;

        @Alias
        private SecureRandomPatch(SecureRandomSpi implementation, Provider provider, String algorithm) {}

        @Replace
        private void getDefaultPRNG(boolean setsSeed, byte[] seed) {
            secureRandomSpi = new HostRandom();
            provider = Named.SUN;
            algorithm = "NativePRNG";
        }

        @Replace
        private boolean getThreadSafe() {
            return true;
        }

        @Replace
        static SecureRandomPatch getInstanceStrong() {
            return new SecureRandomPatch(new HostRandom(), Named.SUN, "NativePRNGBlocking");
        }

        /** Programs count on the sequence that SHA1PRNG gives for a seed, so that one is the JDK's. */
        @Replace
        static SecureRandomPatch getInstance(String name) throws NoSuchAlgorithmException {
            if (Objects.requireNonNull(name, "null algorithm name").equalsIgnoreCase("SHA1PRNG")) {
                return new SecureRandomPatch((SecureRandomSpi) (Object) new Sha1Generator(), Named.SUN, name);
            }
            for (String known : new String[] {"NativePRNG", "NativePRNGBlocking", "NativePRNGNonBlocking", "DRBG"}) {
                if (known.equalsIgnoreCase(name)) {
                    return new SecureRandomPatch(new HostRandom(), Named.SUN, name);
                }
            }
            throw new NoSuchAlgorithmException(name + " SecureRandom not available");
        }

        @Replace
        static SecureRandomPatch getInstance(String name, String providerName) throws GeneralSecurityException {
            requireProvider(providerName, "SUN");
            return getInstance(name);
        }
    }

    @Patch("sun/security/provider/SecureRandom")
    static final class Sha1Generator {
        @Alias
        Sha1Generator() {}
    }

    @Patch("sun/security/provider/SeedGenerator")
    static final class SeedGeneratorPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static void generateSeed(byte[] seed) {
            Host.randomize(seed);
        }

        @Replace
        static byte[] getSystemEntropy() {
            return new HostRandom().engineGenerateSeed(20);
        }
    }
}
