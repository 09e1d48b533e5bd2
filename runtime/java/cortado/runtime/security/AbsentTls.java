package cortado.runtime.security;

import cortado.runtime.text.Ascii;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.security.KeyStore;
import java.security.KeyStoreException;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.KeyManager;
import javax.net.ssl.ManagerFactoryParameters;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactorySpi;
import javax.net.ssl.X509TrustManager;

/**
 * Stands in for TLS where that is not linked. Clients of HTTP prepare a context as they start, even if they will only
 * use plain connections. So that much works. The context supports no protocol, and each use of it fails.
 */
final class AbsentTls {
    static final String CURE = "TLS was not linked; build with -D cortado.link=tls-sockets";

    private AbsentTls() {}

    /** Null for a protocol that is not among the usual ones. */
    static SSLContextSpi context(String protocol) {
        return switch (Ascii.upperCase(protocol)) {
            case "DEFAULT", "SSL", "TLS", "TLSV1.2", "TLSV1.3" -> new Context();
            default -> null;
        };
    }

    /** Null for an algorithm that is not among the usual ones. */
    static TrustManagerFactorySpi trustManagers(String algorithm) {
        return switch (Ascii.upperCase(algorithm)) {
            case "PKIX", "SUNX509", "X509", "X.509" -> new NoRoots();
            default -> null;
        };
    }

    static UnsupportedOperationException refusal() {
        return new UnsupportedOperationException(CURE);
    }

    private static final class Context extends SSLContextSpi {
        @Override
        protected void engineInit(KeyManager[] keys, TrustManager[] roots, SecureRandom random) {}

        @Override
        protected SSLSocketFactory engineGetSocketFactory() {
            return new NoSockets();
        }

        @Override
        protected SSLServerSocketFactory engineGetServerSocketFactory() {
            throw refusal();
        }

        @Override
        protected SSLEngine engineCreateSSLEngine() {
            throw refusal();
        }

        @Override
        protected SSLEngine engineCreateSSLEngine(String host, int port) {
            throw refusal();
        }

        @Override
        protected SSLSessionContext engineGetServerSessionContext() {
            throw refusal();
        }

        @Override
        protected SSLSessionContext engineGetClientSessionContext() {
            throw refusal();
        }

        @Override
        protected SSLParameters engineGetDefaultSSLParameters() {
            return engineGetSupportedSSLParameters();
        }

        @Override
        protected SSLParameters engineGetSupportedSSLParameters() {
            return new SSLParameters(new String[0], new String[0]);
        }
    }

    private static final class NoSockets extends SSLSocketFactory {
        @Override
        public Socket createSocket() throws IOException {
            throw new SSLException(CURE);
        }

        @Override
        public Socket createSocket(Socket plain, String host, int port, boolean closesPlain) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(String host, int port) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(InetAddress host, int port) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket();
        }

        @Override
        public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
            return createSocket();
        }

        @Override
        public String[] getDefaultCipherSuites() {
            return new String[0];
        }

        @Override
        public String[] getSupportedCipherSuites() {
            return new String[0];
        }
    }

    /** The default roots, of which a module has none. */
    private static final class NoRoots extends TrustManagerFactorySpi implements X509TrustManager {
        @Override
        protected void engineInit(KeyStore store) throws KeyStoreException {
            if (store != null || System.getProperty("javax.net.ssl.trustStore") != null) {
                throw new KeyStoreException(CURE);
            }
        }

        @Override
        protected void engineInit(ManagerFactoryParameters parameters) {
            throw refusal();
        }

        @Override
        protected TrustManager[] engineGetTrustManagers() {
            return new TrustManager[] {this};
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException(CURE);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
            throw new CertificateException(CURE);
        }
    }
}
