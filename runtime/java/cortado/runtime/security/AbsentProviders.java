package cortado.runtime.security;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import javax.xml.crypto.NoSuchMechanismException;

/** Says why a search fails for a service that only one of the JDK's other providers has. A program may add its own. */
final class AbsentProviders {
    private AbsentProviders() {}

    static String explain(Exception failure, String provider) {
        return failure.getMessage() + "; cortado does not support the JDK's provider " + provider;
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
