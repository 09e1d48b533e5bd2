package cortado.runtime.security;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.reflect.Exposure;
import java.io.File;
import java.util.Map;

/** Where the JDK's code for certificates and key stores finds classes by reflection or by a property. */
final class Certificates {
    private Certificates() {}

    /** A program that asks for the default type has no literal that names it. */
    @Patch("java/security/KeyStore")
    static final class KeyStorePatch {
        @Replace
        static String getDefaultType() {
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "PKCS12");
            return configuredType();
        }

        @Original("getDefaultType")
        private static native String configuredType();

        /** Each type is tried on the file in turn. */
        @Replace
        static KeyStorePatch getInstance(File file, char[] password) {
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "PKCS12");
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "JKS");
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "CaseExactJKS");
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "DKS");
            Algorithms.OfAllKinds.LINKED.find("KeyStore", "JCEKS");
            return probe(file, password);
        }

        @Original("getInstance")
        private static native KeyStorePatch probe(File file, char[] password);
    }

    /** The two common types of store each try the other's format too. */
    @Patch("sun/security/util/KeyStoreDelegator")
    static final class DualFormatPatch {
        @Redirect("java/lang/Class")
        static Object newInstance(Class<?> format) {
            return format == Pkcs12.class ? new Pkcs12() : new Jks();
        }
    }

    @Patch("sun/security/pkcs12/PKCS12KeyStore")
    static final class Pkcs12 {
        @Alias
        Pkcs12() {}
    }

    @Patch("sun/security/provider/JavaKeyStore$JKS")
    static final class Jks {
        @Alias
        Jks() {}
    }

    /** Extensions are made with the constructors of the classes in this table. */
    @Patch("sun/security/x509/OIDMap")
    static final class ExtensionsPatch {
        @Alias
        private static Map<Object, Entry> oidMap;

        @Replace("getClass")
        static Class<?> classFor(Identifier extension) {
            exposeConstructors();
            Entry entry = oidMap.get(extension);
            return entry == null ? null : entry.getClazz();
        }

        @Fold
        private static void exposeConstructors() {
            for (Entry entry : oidMap.values()) {
                Exposure.ofAll(entry.getClazz(), Exposure.CONSTRUCTORS, false);
            }
        }
    }

    @Patch("sun/security/x509/OIDMap$OIDInfo")
    static final class Entry {
        @Alias
        native Class<?> getClazz();
    }

    @Patch("sun/security/util/ObjectIdentifier")
    static final class Identifier {}

    @Patch("sun/security/x509/X500Name")
    static final class Name {
        @Replace
        Principal asX500Principal() {
            return new Principal(this);
        }

        @Replace
        static Name asX500Name(Principal principal) {
            return principal.thisX500Name;
        }
    }

    @Patch("javax/security/auth/x500/X500Principal")
    static final class Principal {
        @Alias
        Name thisX500Name;

        @Alias
        Principal(Name name) {}
    }
}
