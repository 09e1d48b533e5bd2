package cortado.runtime.security;

import cortado.runtime.host.Host;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.SecureRandomSpi;
import java.security.Security;
import java.util.Objects;

/** {@code SecureRandom}, on the host's entropy. Only a program's own generators need the list of providers. */
final class Generators {
    private Generators() {}

    static boolean isStandard(String name) {
        Objects.requireNonNull(name, "null algorithm name");
        String[] names = {"SHA1PRNG", "NativePRNG", "NativePRNGBlocking", "NativePRNGNonBlocking", "DRBG"};
        for (String known : names) {
            if (known.equalsIgnoreCase(name)) {
                return true;
            }
        }
        return false;
    }

    /** The generator of the first provider that the program has put ahead of SUN, or null if there is none. */
    private static Provider.Service preferredService() {
        for (Provider provider : Security.getProviders()) {
            Provider.Service service = provider instanceof StandardProvider
                    ? null
                    : ((ProviderPatch) (Object) provider).getDefaultSecureRandomService();
            if (service != null || provider == StandardProvider.sun()) {
                return service;
            }
        }
        return null;
    }

    private static SecureRandomSpi create(Provider.Service service) {
        try {
            return (SecureRandomSpi) service.newInstance(null);
        } catch (NoSuchAlgorithmException e) {
            throw new RuntimeException(e);
        }
    }

    @Patch("java/security/Provider")
    static final class ProviderPatch {
        @Alias
        native Provider.Service getDefaultSecureRandomService();
    }

    @Patch("java/security/SecureRandomSpi")
    abstract static class Engine {
        @Alias
        abstract void engineSetSeed(byte[] seed);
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
            Provider.Service preferred = ProviderLists.haveChanged() ? preferredService() : null;
            secureRandomSpi = preferred == null ? new HostRandom() : create(preferred);
            provider = preferred == null ? StandardProvider.sun() : preferred.getProvider();
            algorithm = preferred == null ? "NativePRNG" : preferred.getAlgorithm();
            if (preferred != null && setsSeed) {
                ((Engine) (Object) secureRandomSpi).engineSetSeed(seed);
            }
        }

        @Replace
        private boolean getThreadSafe() {
            return provider == StandardProvider.sun();
        }

        @Replace
        static SecureRandomPatch getInstanceStrong() {
            return new SecureRandomPatch(new HostRandom(), StandardProvider.sun(), "NativePRNGBlocking");
        }

        @Replace
        static SecureRandomPatch getInstance(String name) throws NoSuchAlgorithmException {
            if (isStandard(name)) {
                // Programs count on the sequence that SHA1PRNG gives for a seed, so that one is the JDK's.
                Object generator = name.equalsIgnoreCase("SHA1PRNG") ? new Sha1Generator() : new HostRandom();
                return new SecureRandomPatch((SecureRandomSpi) generator, StandardProvider.sun(), name);
            }
            if (ProviderLists.haveChanged()) {
                return fromList(name);
            }
            throw new NoSuchAlgorithmException(name + " SecureRandom not available");
        }

        @Replace
        static SecureRandomPatch getInstance(String name, String provider) throws GeneralSecurityException {
            boolean isOffered = isStandard(name) && "SUN".equals(provider);
            if (!isOffered && ProviderLists.haveChanged()) {
                return fromList(name, provider);
            }
            ProviderLists.requireOffer(provider, name, isOffered);
            return getInstance(name);
        }

        @Replace
        static SecureRandomPatch getInstance(String name, Provider provider) throws NoSuchAlgorithmException {
            return isStandard(name) && provider == StandardProvider.sun() ? getInstance(name) : from(name, provider);
        }

        @Original("getInstance")
        private static native SecureRandomPatch fromList(String name);

        @Original("getInstance")
        private static native SecureRandomPatch fromList(String name, String provider);

        @Original("getInstance")
        private static native SecureRandomPatch from(String name, Provider provider);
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
