package cortado.runtime.http;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.net.URL;
import javax.net.ssl.HostnameVerifier;
import javax.net.ssl.SSLSocketFactory;

/** Opens the protected state of the JDK's connections to {@link UrlSession}, and keeps TLS from being linked. */
final class ConnectionPatches {
    private ConnectionPatches() {}

    @Patch("java/net/URLConnection")
    static class AnyState {
        @Alias
        URL url;

        @Alias
        boolean connected;

        @Alias
        AnyState(URL url) {}
    }

    @Patch("java/net/HttpURLConnection")
    static class State extends AnyState {
        @Alias
        String method;

        @Alias
        int chunkLength;

        @Alias
        int fixedContentLength;

        @Alias
        long fixedContentLengthLong;

        @Alias
        State(URL url) {
            super(url);
        }
    }

    @Patch("javax/net/ssl/HttpsURLConnection")
    static final class SecureState extends State {
        @Alias
        static HostnameVerifier defaultHostnameVerifier;

        @Alias
        static SSLSocketFactory defaultSSLSocketFactory;

        @Alias
        HostnameVerifier hostnameVerifier;

        /** Null unless the program has set one. */
        @Alias
        SSLSocketFactory sslSocketFactory;

        /** The JDK's makes the default factory. */
        @Replace
        SecureState(URL url) {
            super(url);
            hostnameVerifier = defaultHostnameVerifier;
            sslSocketFactory = defaultSSLSocketFactory;
        }

        @Alias
        static native SSLSocketFactory getDefaultSSLSocketFactory();

        @Replace
        SSLSocketFactory getSSLSocketFactory() {
            return sslSocketFactory != null ? sslSocketFactory : getDefaultSSLSocketFactory();
        }
    }

    @Patch("javax/net/ssl/HttpsURLConnection$DefaultHostnameVerifier")
    static final class DefaultVerifier {}
}
