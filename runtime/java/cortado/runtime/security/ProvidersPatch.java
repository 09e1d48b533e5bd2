package cortado.runtime.security;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;

/** Digests, MACs and random numbers are made directly. All else would need the JDK's providers, and link them all. */
@Patch("sun/security/jca/Providers")
final class ProvidersPatch {
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    static ProviderList getProviderList() {
        throw Unsupported.feature("security providers, which ciphers, signatures, keys and certificates need");
    }

    @Replace
    static ProviderList getFullProviderList() {
        return getProviderList();
    }

    @Patch("sun/security/jca/ProviderList")
    static final class ProviderList {}
}
