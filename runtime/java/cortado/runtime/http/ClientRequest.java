package cortado.runtime.http;

import cortado.runtime.link.Patch;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;

/** The program's request, or what a redirect has made of it. */
final class ClientRequest extends HttpRequest {
    /** A redirect to another origin goes without these. */
    private static final String[] PRIVATE_FIELDS = {"Authorization", "Cookie", "Host", "Origin", "Referer"};

    private final HttpRequest original;
    private URI uri;
    private String method;
    private HttpHeaders headers;
    private Optional<BodyPublisher> body;

    ClientRequest(HttpRequest original) {
        this.original = original;
        uri = original.uri();
        method = original.method();
        headers = original.headers();
        body = original.bodyPublisher();
    }

    /** A subclass of the program's own has not been through the builder's checks. */
    static HttpRequest checked(HttpRequest request) {
        boolean isChecked = (Object) request instanceof Built;
        return isChecked ? request : HttpRequest.newBuilder(request, (name, value) -> true).build();
    }

    RequestHead head(HostClient client) throws IOException {
        String scheme = uri.getScheme();
        if (uri.getHost() == null || !Fields.isSameName(scheme, "http") && !Fields.isSameName(scheme, "https")) {
            throw new IOException("unsupported URI " + uri);
        }
        String query = uri.getRawQuery();
        String target = query == null || query.isEmpty() ? uri.getRawPath() : uri.getRawPath() + "?" + query;
        RequestHead head = new RequestHead(method, scheme, uri.getHost(), uri.getPort(), target);
        Proxies.requireDirect(client.proxySelector, head);
        head.connectNanos = HostClient.nanosOf(client.connectTimeout);
        head.allowsRedirects = client.redirects != HttpClient.Redirect.NEVER;
        head.fields.addAll(headers.map());
        // No proxy is used, so these would give the proxy's credentials to the server.
        head.fields.removeWithPrefix("proxy-");
        head.fields.addIfAbsent("User-Agent", "Java-http-client/" + System.getProperty("java.version"));
        if (client.cookieHandler != null) {
            Cookies.addTo(head.fields, client.cookieHandler, uri);
        }
        if (body.isPresent()) {
            head.setBodyLength(Math.max(body.get().contentLength(), Transfer.UNKNOWN_LENGTH));
        }
        return head;
    }

    ClientRequest redirectedTo(URI location, int status) {
        ClientRequest next = new ClientRequest(this);
        next.uri = location;
        if (status == 303 || (status == 301 || status == 302) && method.equals("POST")) {
            next.method = "GET";
            next.body = Optional.empty();
        }
        boolean isSameOrigin = Fields.isSameName(location.getScheme(), uri.getScheme())
                && uri.getRawAuthority().equals(location.getRawAuthority());
        if (!isSameOrigin) {
            next.headers = HttpHeaders.of(headers.map(), (name, value) -> !Fields.isAmong(name, PRIVATE_FIELDS));
        }
        return next;
    }

    @Override
    public Optional<BodyPublisher> bodyPublisher() {
        return body;
    }

    @Override
    public String method() {
        return method;
    }

    @Override
    public Optional<Duration> timeout() {
        return original.timeout();
    }

    @Override
    public boolean expectContinue() {
        return original.expectContinue();
    }

    @Override
    public URI uri() {
        return uri;
    }

    @Override
    public Optional<HttpClient.Version> version() {
        return original.version();
    }

    @Override
    public HttpHeaders headers() {
        return headers;
    }

    @Override
    public String toString() {
        return uri + " " + method;
    }

    @Patch("jdk/internal/net/http/ImmutableHttpRequest")
    private static final class Built {}
}
