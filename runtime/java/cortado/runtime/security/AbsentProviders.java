package cortado.runtime.security;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.security.NoSuchAlgorithmException;
import javax.xml.crypto.NoSuchMechanismException;

/** Says why a search fails for a service that only one of the JDK's other providers has. A program may add its own. */
final class AbsentProviders {
    private AbsentProviders() {}

    static String explain(Exception failure, String provider) {
        return failure.getMessage() + "; cortado does not support the JDK's provider " + provider;
    }

    @Patch("javax/net/ssl/TrustManagerFactory")
    static final class TrustManagersPatch {
        @Replace
        static TrustManagersPatch getInstance(String algorithm) throws NoSuchAlgorithmException {
            try {
                return search(algorithm);
            } catch (NoSuchAlgorithmException failure) {
                throw new NoSuchAlgorithmException(explain(failure, "SunJSSE"));
            }
        }

        @Original("getInstance")
        private static native TrustManagersPatch search(String algorithm) throws NoSuchAlgorithmException;
    }

    @Patch("javax/net/ssl/KeyManagerFactory")
    static final class KeyManagersPatch {
        @Replace
        static KeyManagersPatch getInstance(String algorithm) throws NoSuchAlgorithmException {
            try {
                return search(algorithm);
            } catch (NoSuchAlgorithmException failure) {
                throw new NoSuchAlgorithmException(explain(failure, "SunJSSE"));
            }
        }

        @Original("getInstance")
        private static native KeyManagersPatch search(String algorithm) throws NoSuchAlgorithmException;
    }

    @Patch("javax/xml/crypto/dsig/XMLSignatureFactory")
    static final class XmlSignaturesPatch {
        @Replace
        static XmlSignaturesPatch getInstance(String mechanism) {
            try {
                return search(mechanism);
            } catch (NoSuchMechanismException failure) {
                throw new NoSuchMechanismException(explain(failure, "XMLDSig"));
            }
        }

        @Original("getInstance")
        private static native XmlSignaturesPatch search(String mechanism);
    }
}
