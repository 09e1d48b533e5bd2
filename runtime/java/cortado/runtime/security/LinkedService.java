package cortado.runtime.security;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Release;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.loader.Classes;
import java.security.Provider;
import java.security.cert.CertStoreParameters;
import java.security.cert.CollectionCertStoreParameters;
import java.util.HashMap;
import java.util.Map;

/** A service of one of the JDK's providers, which makes its implementation without reflection. */
final class LinkedService extends Provider.Service {
    /** Null if the constructor needs an argument. */
    private final ClassAction factory;

    /** Works only at build time. */
    LinkedService(Provider.Service declared) {
        super(StandardProvider.of(declared.getProvider().getClass().getName()), declared.getType(),
                declared.getAlgorithm(), declared.getClassName(), null, attributesOf(declared));
        factory = BuildTimeObjects.factory(classOf(declared.getClassName()));
    }

    /** SunEC writes the names of nested classes with a dot. */
    private static Class<?> classOf(String name) {
        int dot = name.lastIndexOf('.');
        Class<?> type = Classes.find(name);
        return type != null ? type : Classes.find(name.substring(0, dot) + '$' + name.substring(dot + 1));
    }

    /** The values are copies, since as literals they would link the classes and algorithms that they name. */
    static Map<String, String> attributesOf(Provider.Service declared) {
        Map<String, String> attributes = new HashMap<>();
        Map<Object, String> originals = ((Algorithms.ServicePatch) (Object) declared).attributes;
        originals.forEach((name, value) -> attributes.put(name.toString(), new String(value)));
        return attributes;
    }

    Object create() {
        return factory.run();
    }

    @Override
    public Object newInstance(Object parameter) {
        if (parameter instanceof CollectionCertStoreParameters contents && getAlgorithm().equals("Collection")) {
            return new CollectionStore(contents);
        }
        if (Release.feature() >= 25 && parameter == null && getType().equals("KDF")) {
            return Tls.newDerivation(getAlgorithm());
        }
        if (factory == null || parameter != null) {
            throw Unsupported.feature("the " + getType() + " " + getAlgorithm() + ", which takes parameters");
        }
        return create();
    }

    /** The implementation refuses a wrong key itself. */
    @Override
    public boolean supportsParameter(Object key) {
        return true;
    }

    @Patch("sun/security/provider/certpath/CollectionCertStore")
    static final class CollectionStore {
        @Alias
        CollectionStore(CertStoreParameters contents) {}
    }
}
