package cortado.runtime.security;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import java.security.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The JDK's providers, made at build time. What they declare is set aside, so that it links nothing, and they answer
 * from {@link Algorithms} instead.
 */
final class StandardProviders {
    private static final Table<String, Provider> MADE = new Table<>();

    private StandardProviders() {}

    @Inline
    static Provider sun() {
        return named("sun.security.provider.Sun");
    }

    @Inline
    static Provider jce() {
        return named("com.sun.crypto.provider.SunJCE");
    }

    /** In the JDK's order of preference. */
    @Fold
    static Provider[] all() {
        Provider rsa = named("sun.security.rsa.SunRsaSign");
        Provider curves = named("sun.security.ec.SunEC");
        return curves == null ? new Provider[] {sun(), rsa, jce()} : new Provider[] {sun(), rsa, curves, jce()};
    }

    /** Null if the JDK lacks the provider's module. */
    @Fold
    @Cache
    private static Provider named(String className) {
        if (MADE.get(className) == null && Classes.find(className) != null) {
            MADE.add(className, (Provider) Classes.instantiate(className));
        }
        return MADE.get(className);
    }

    /** Works only at build time. */
    static List<Provider.Service> declaredBy(Provider provider) {
        return ((ProviderPatch) (Object) provider).declared;
    }

    @Patch("java/security/Provider")
    static final class ProviderPatch {
        private List<Provider.Service> declared;

        @Replace
        void putService(Provider.Service service) {
            if (Stage.isBuildTime() && isStandard()) {
                declared = declared == null ? new ArrayList<>() : declared;
                declared.add(service);
            } else {
                register(service);
            }
        }

        @Replace
        Provider.Service getService(String type, String algorithm) {
            if (!isStandard()) {
                return registered(type, algorithm);
            }
            Provider.Service service = Algorithms.OfAllKinds.LINKED.find(type, algorithm);
            return service != null && (Object) service.getProvider() == this ? service : null;
        }

        @Replace
        Set<Provider.Service> getServices() {
            return isStandard() ? Algorithms.OfAllKinds.LINKED.of((Provider) (Object) this) : allRegistered();
        }

        private boolean isStandard() {
            return !ClassPatch.of(getClass()).isApplication();
        }

        @Original("putService")
        private native void register(Provider.Service service);

        @Original("getService")
        private native Provider.Service registered(String type, String algorithm);

        @Original("getServices")
        private native Set<Provider.Service> allRegistered();
    }

    @Patch("com/sun/crypto/provider/SunJCE")
    static final class JcePatch {
        @Replace
        static JcePatch getInstance() {
            return (JcePatch) (Object) jce();
        }
    }

    /** It would read properties, to choose a source of seeds. */
    @Patch("sun/security/provider/SunEntries")
    static final class EntriesPatch {
        @Replace("<clinit>")
        static void initialize() {}
    }

    /** There are no devices to read, and {@link Generators} stands in. */
    @Patch("sun/security/provider/NativePRNG")
    static final class DevicesPatch {
        @Replace
        private static Devices initIO(Variant variant) {
            return null;
        }
    }

    @Patch("sun/security/provider/NativePRNG$RandomIO")
    static final class Devices {}

    @Patch("sun/security/provider/NativePRNG$Variant")
    static final class Variant {}
}
