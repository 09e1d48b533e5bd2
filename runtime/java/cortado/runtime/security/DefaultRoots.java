package cortado.runtime.security;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.File;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;

/**
 * The JDK's {@code cacerts} belongs to the machine of the build, and would go stale in a module. So the default trust
 * store is empty, and a handshake that depends on it says so.
 */
final class DefaultRoots {
    private static boolean areMissing;

    private DefaultRoots() {}

    @Patch("sun/security/ssl/TrustStoreManager$TrustStoreDescriptor")
    static final class StoreDescription {
        @Alias
        String storeName;

        @Alias
        File storeFile;
    }

    @Patch("sun/security/ssl/TrustStoreManager$TrustAnchorManager")
    static final class AnchorsPatch {
        @Replace
        private static KeyStore loadKeyStore(StoreDescription description) throws Exception {
            areMissing = description.storeFile == null && !description.storeName.equals("NONE");
            return areMissing ? null : loadFile(description);
        }

        @Original("loadKeyStore")
        private static native KeyStore loadFile(StoreDescription description) throws Exception;
    }

    @Patch("sun/security/validator/Validator")
    abstract static class Validator {}

    @Patch("sun/security/ssl/X509TrustManagerImpl")
    static final class ManagerPatch {
        @Alias
        private Collection<X509Certificate> trustedCerts;

        @Replace
        private Validator getValidator(String variant) throws CertificateException {
            if (areMissing && trustedCerts.isEmpty()) {
                throw new CertificateException(
                        "a module trusts no certificates by default; set javax.net.ssl.trustStore to a readable file");
            }
            return newValidator(variant);
        }

        @Original("getValidator")
        private native Validator newValidator(String variant);
    }
}
