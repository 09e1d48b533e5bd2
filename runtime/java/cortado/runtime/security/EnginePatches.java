package cortado.runtime.security;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.security.GeneralSecurityException;
import java.security.MessageDigestSpi;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.util.Objects;
import javax.crypto.MacSpi;

/** Makes digests and MACs without the list of providers, unless the program has changed that. */
final class EnginePatches {
    private EnginePatches() {}

    @Patch("java/security/MessageDigest")
    static class DigestPatch {
        @Replace
        @Inline
        static DigestPatch getInstance(String algorithm) throws NoSuchAlgorithmException {
            if (ProviderLists.haveChanged()) {
                return fromList(algorithm);
            }
            LinkedService service = find(algorithm);
            if (service == null) {
                throw new NoSuchAlgorithmException(algorithm + " MessageDigest not available");
            }
            return new CloneableDigest((MessageDigestSpi) service.create(), algorithm, StandardProvider.sun());
        }

        @Replace
        @Inline
        static DigestPatch getInstance(String algorithm, String provider) throws GeneralSecurityException {
            if (ProviderLists.haveChanged()) {
                return fromList(algorithm, provider);
            }
            ProviderLists.requireOffer(provider, algorithm, find(algorithm) != null && "SUN".equals(provider));
            return getInstance(algorithm);
        }

        @Inline
        private static LinkedService find(String algorithm) {
            Objects.requireNonNull(algorithm, "null algorithm name");
            return Algorithms.Digests.LINKED.find(Algorithms.DIGEST, algorithm);
        }

        @Original("getInstance")
        private static native DigestPatch fromList(String algorithm);

        @Original("getInstance")
        private static native DigestPatch fromList(String algorithm, String provider);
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
            if (ProviderLists.haveChanged()) {
                return fromList(algorithm);
            }
            LinkedService service = find(algorithm);
            if (service == null) {
                throw new NoSuchAlgorithmException("Algorithm " + algorithm + " not available");
            }
            return new MacPatch((MacSpi) service.create(), StandardProvider.jce(), algorithm);
        }

        @Replace
        @Inline
        static MacPatch getInstance(String algorithm, String provider) throws GeneralSecurityException {
            if (ProviderLists.haveChanged()) {
                return fromList(algorithm, provider);
            }
            ProviderLists.requireOffer(provider, algorithm, find(algorithm) != null && "SunJCE".equals(provider));
            return getInstance(algorithm);
        }

        @Inline
        private static LinkedService find(String algorithm) {
            Objects.requireNonNull(algorithm, "null algorithm name");
            return Algorithms.Macs.LINKED.find(Algorithms.MAC, algorithm);
        }

        @Original("getInstance")
        private static native MacPatch fromList(String algorithm);

        @Original("getInstance")
        private static native MacPatch fromList(String algorithm, String provider);
    }
}
