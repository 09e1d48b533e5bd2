package cortado.runtime.http;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import javax.net.ssl.SSLContext;

/** Notices a program that has chosen its own certificates. The host does TLS, and would ignore that choice. */
final class Trust {
    static final String REFUSED = "a trust store, key store or default SSLContext for HTTP, since the host does TLS; "
            + "to use the host's certificates, build with -D cortado.http.hostTls=true";

    static boolean hasOwnContext;

    private Trust() {}

    static boolean isProgramsOwn() {
        boolean isChosen = hasOwnContext || System.getProperty("javax.net.ssl.trustStore") != null
                || System.getProperty("javax.net.ssl.keyStore") != null;
        return isChosen && !"true".equals(System.getProperty("cortado.http.hostTls"));
    }

    @Patch("javax/net/ssl/SSLContext")
    static final class ContextPatch {
        @Replace
        static void setDefault(SSLContext context) {
            keepAsDefault(context);
            hasOwnContext = true;
        }

        @Original("setDefault")
        private static native void keepAsDefault(SSLContext context);
    }
}
