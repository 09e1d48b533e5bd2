package cortado.runtime.http;

import cortado.runtime.Unsupported;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Authenticator;
import java.net.ProtocolException;
import java.net.Proxy;
import java.net.URL;
import java.security.cert.Certificate;
import java.util.List;
import java.util.Map;
import javax.net.ssl.HttpsURLConnection;

/** The connection of an {@code https:} URL. It repeats {@link PlainConnection}, which it cannot extend. */
final class SecureConnection extends HttpsURLConnection {
    private final UrlSession session;

    SecureConnection(URL url, Proxy proxy) {
        super(url);
        session = new UrlSession(this, proxy != null);
    }

    @Override
    public void connect() throws IOException {
        session.connect();
    }

    @Override
    public void disconnect() {
        session.disconnect();
    }

    @Override
    public boolean usingProxy() {
        return false;
    }

    @Override
    public void setAuthenticator(Authenticator authenticator) {
        session.setAuthenticator(authenticator);
    }

    @Override
    public void setRequestMethod(String method) throws ProtocolException {
        session.checkNotConnecting("connect in progress");
        super.setRequestMethod(method);
    }

    @Override
    public void setRequestProperty(String name, String value) {
        session.addProperty(name, value, true);
    }

    @Override
    public void addRequestProperty(String name, String value) {
        session.addProperty(name, value, false);
    }

    @Override
    public String getRequestProperty(String name) {
        return session.property(name);
    }

    @Override
    public Map<String, List<String>> getRequestProperties() {
        return session.properties();
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return session.output();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return session.input();
    }

    @Override
    public InputStream getErrorStream() {
        return session.errorInput();
    }

    @Override
    public String getHeaderField(String name) {
        return session.headers().last(name);
    }

    @Override
    public String getHeaderField(int index) {
        return session.headers().value(index);
    }

    @Override
    public String getHeaderFieldKey(int index) {
        return session.headers().name(index);
    }

    @Override
    public Map<String, List<String>> getHeaderFields() {
        return session.headers().asMap();
    }

    @Override
    public String getCipherSuite() {
        throw refusal();
    }

    @Override
    public Certificate[] getLocalCertificates() {
        return null;
    }

    @Override
    public Certificate[] getServerCertificates() {
        throw refusal();
    }

    private static UnsupportedOperationException refusal() {
        return Unsupported.onHost("looking at the TLS session of a URL, since the host does TLS");
    }
}
