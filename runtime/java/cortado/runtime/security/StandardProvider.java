package cortado.runtime.security;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import java.security.Provider;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Set;

/**
 * Stands for one of the JDK's providers, and answers from {@link Algorithms}. The JDK's own is only run at build time,
 * for the services that it declares: in a module, its code would name and so link them all.
 */
@SuppressWarnings("serial")
final class StandardProvider extends Provider {
    private static final Table<String, StandardProvider> MADE = new Table<>();

    /** Only read at build time. */
    final transient List<Service> declared;

    private boolean hasProperties;

    private StandardProvider(Provider original) {
        super(original.getName(), original.getVersionStr(), original.getInfo());
        declared = ((OriginalPatch) (Object) original).declared;
    }

    @Fold
    static StandardProvider sun() {
        return of("sun.security.provider.Sun");
    }

    @Fold
    static StandardProvider jce() {
        return of("com.sun.crypto.provider.SunJCE");
    }

    /** In the JDK's order of preference. */
    @Fold
    static StandardProvider[] all() {
        StandardProvider rsa = of("sun.security.rsa.SunRsaSign");
        StandardProvider curves = of("sun.security.ec.SunEC");
        return curves == null
                ? new StandardProvider[] {sun(), rsa, jce()}
                : new StandardProvider[] {sun(), rsa, curves, jce()};
    }

    /** Whether one of {@link #all} has this name. Asking them would run them all at build time. */
    static boolean isNamed(String name) {
        return name.equals("SUN") || name.equals("SunRsaSign") || name.equals("SunEC") || name.equals("SunJCE");
    }

    /** Null if the JDK lacks the provider's module. */
    @Cache
    static StandardProvider of(String className) {
        if (MADE.get(className) == null && Classes.find(className) != null) {
            MADE.add(className, new StandardProvider((Provider) Classes.instantiate(className)));
        }
        return MADE.get(className);
    }

    @Override
    public Service getService(String type, String algorithm) {
        Service service = Algorithms.OfAllKinds.LINKED.find(type, algorithm);
        return service != null && service.getProvider() == this ? service : null;
    }

    @Override
    public Set<Service> getServices() {
        return ServiceCatalog.servicesOf(this);
    }

    /** The properties that describe the services are added when they are first asked for. */
    private void addProperties() {
        if (!hasProperties) {
            String[] properties = ServiceCatalog.propertiesOf(this);
            for (int i = 0; i < properties.length; i += 2) {
                ((OriginalPatch) (Object) this).describe(properties[i], properties[i + 1]);
            }
            hasProperties = true;
        }
    }

    @Override
    public int size() {
        addProperties();
        return super.size();
    }

    @Override
    public boolean containsKey(Object key) {
        return get(key) != null;
    }

    /** There is one object for each provider, and its hash code must not change as it gets its properties. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return getName().hashCode();
    }

    @Patch("java/security/Provider")
    static final class OriginalPatch extends Properties {
        transient List<Service> declared;

        void describe(String key, String value) {
            super.put(key, value);
        }

        /** The JDK calls this before it reads a provider's properties. */
        @Replace
        private void checkInitialized() {
            requireConstructed();
            if ((Object) this instanceof StandardProvider standard) {
                standard.addProperties();
            }
        }

        @Original("checkInitialized")
        private native void requireConstructed();

        /** A list is much quicker to fill than the JDK's tables. */
        @Replace
        void putService(Service service) {
            if (Stage.isBuildTime() && !ClassPatch.of(getClass()).isApplication()) {
                declared = declared == null ? new ArrayList<>() : declared;
                declared.add(service);
            } else {
                register(service);
            }
        }

        @Original("putService")
        private native void register(Service service);
    }

    /** The ciphers ask an instance of this very class for their parts. It is left empty, and passes that on. */
    @Patch("com/sun/crypto/provider/SunJCE")
    static final class JcePatch {
        @Replace
        void putEntries() {
            if (Stage.isBuildTime()) {
                declareServices();
            }
        }

        @Original("putEntries")
        private native void declareServices();

        public Service getService(String type, String algorithm) {
            return jce().getService(type, algorithm);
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
