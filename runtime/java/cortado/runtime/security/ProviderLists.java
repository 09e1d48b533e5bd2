package cortado.runtime.security;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.security.GeneralSecurityException;
import java.security.NoSuchAlgorithmException;
import java.security.NoSuchProviderException;
import java.security.Provider;
import java.util.Objects;

/** The list of installed providers. It starts with each {@link StandardProvider}, and a program may add its own. */
final class ProviderLists {
    /** Null until the program changes the list. */
    private static ListPatch changed;

    private ProviderLists() {}

    @Inline
    static boolean haveChanged() {
        return changed != null;
    }

    /** Unless {@code isOffered}, throws what a search of the unchanged list would, and links none of it. */
    static void requireOffer(String provider, String algorithm, boolean isOffered) throws GeneralSecurityException {
        if (isOffered) {
            return;
        }
        if (provider == null || provider.isEmpty()) {
            throw new IllegalArgumentException("missing provider");
        }
        if (!StandardProvider.isNamed(provider)) {
            throw new NoSuchProviderException("no such provider: " + provider);
        }
        throw new NoSuchAlgorithmException("no such algorithm: " + algorithm + " for provider " + provider);
    }

    @Fold
    private static ListPatch standard() {
        return ListPatch.newList(StandardProvider.all());
    }

    @Patch("sun/security/jca/Providers")
    static final class ProvidersPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static ListPatch getProviderList() {
            return haveChanged() ? changed : standard();
        }

        @Replace
        static ListPatch getFullProviderList() {
            return getProviderList();
        }

        @Replace
        @RunTimeOnly
        static void setProviderList(ListPatch list) {
            changed = list;
        }

        @Replace
        static Provider getSunProvider() {
            return StandardProvider.sun();
        }
    }

    @Patch("sun/security/jca/ProviderList")
    static final class ListPatch {
        @Alias
        static native ListPatch newList(Provider[] providers);
    }

    /** No provider is loaded by its name. */
    @Patch("sun/security/jca/ProviderConfig")
    static final class EntryPatch {
        @Alias
        private Provider provider;

        @Replace
        Provider getProvider() {
            return provider;
        }
    }

    /** As in OpenJDK's own configuration, keys may have any length and providers need no signature. */
    @Patch("javax/crypto/JceSecurity")
    static final class PolicyPatch {
        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static boolean isRestricted() {
            return false;
        }

        @Replace
        static Exception getVerificationResult(Provider provider) {
            return null;
        }
    }

    @Patch("javax/crypto/Cipher")
    static final class CipherPatch {
        @Replace
        private static Allowance getConfiguredPermission(String transformation) {
            Objects.requireNonNull(transformation);
            return Unlimited.INSTANCE;
        }
    }

    @Patch("javax/crypto/CryptoPermission")
    static class Allowance {}

    @Patch("javax/crypto/CryptoAllPermission")
    static final class Unlimited extends Allowance {
        @Alias
        static Unlimited INSTANCE;
    }
}
