package cortado.runtime.http;

import static java.util.Objects.requireNonNull;

import cortado.runtime.Unsupported;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.InetAddress;
import java.net.ProxySelector;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.concurrent.Executor;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;

/** The settings of a {@link HostClient}. */
final class ClientBuilder implements HttpClient.Builder {
    CookieHandler cookieHandler;
    Duration connectTimeout;
    Executor executor;
    HttpClient.Redirect redirects = HttpClient.Redirect.NEVER;
    HttpClient.Version version = HttpClient.Version.HTTP_2;
    ProxySelector proxySelector;
    Authenticator authenticator;

    @Override
    public HttpClient.Builder cookieHandler(CookieHandler cookieHandler) {
        this.cookieHandler = requireNonNull(cookieHandler);
        return this;
    }

    @Override
    public HttpClient.Builder connectTimeout(Duration duration) {
        if (duration.isNegative() || duration.isZero()) {
            throw new IllegalArgumentException("Invalid duration: " + duration);
        }
        connectTimeout = duration;
        return this;
    }

    @Override
    public HttpClient.Builder sslContext(SSLContext context) {
        requireNonNull(context);
        throw Unsupported.onHost("a custom SSLContext for HTTP, since the host does TLS");
    }

    @Override
    public HttpClient.Builder sslParameters(SSLParameters parameters) {
        requireNonNull(parameters);
        throw Unsupported.onHost("custom SSLParameters for HTTP, since the host does TLS");
    }

    @Override
    public HttpClient.Builder executor(Executor executor) {
        this.executor = requireNonNull(executor);
        return this;
    }

    @Override
    public HttpClient.Builder followRedirects(HttpClient.Redirect policy) {
        redirects = requireNonNull(policy);
        return this;
    }

    @Override
    public HttpClient.Builder version(HttpClient.Version version) {
        this.version = requireNonNull(version);
        return this;
    }

    /** A priority is a hint to an HTTP/2 server, and no host passes it on. */
    @Override
    public HttpClient.Builder priority(int priority) {
        if (priority < 1 || priority > 256) {
            throw new IllegalArgumentException("priority must be between 1 and 256");
        }
        return this;
    }

    @Override
    public HttpClient.Builder proxy(ProxySelector selector) {
        proxySelector = requireNonNull(selector);
        return this;
    }

    @Override
    public HttpClient.Builder authenticator(Authenticator authenticator) {
        this.authenticator = requireNonNull(authenticator);
        return this;
    }

    /** The interface has this from JDK 19 on. */
    public HttpClient.Builder localAddress(InetAddress address) {
        if (address != null) {
            throw Unsupported.onHost("a local address for HTTP, since the host makes the connections");
        }
        return this;
    }

    @Override
    public HttpClient build() {
        return new HostClient(this);
    }
}
