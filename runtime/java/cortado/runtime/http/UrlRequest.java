package cortado.runtime.http;

import cortado.runtime.Release;
import cortado.runtime.Unsupported;
import cortado.runtime.lang.Timeouts;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import java.io.IOException;
import java.net.CookieHandler;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;

/** Makes the head of a request from the settings of an {@code HttpURLConnection}. */
final class UrlRequest {
    /** The JDK ignores a program's values for these, and for names that start with {@code Sec-}. */
    private static final String[] RESTRICTED = {
        "Access-Control-Request-Headers", "Access-Control-Request-Method", "Connection", "Content-Length",
        "Content-Transfer-Encoding", "Host", "Keep-Alive", "Origin", "Trailer", "Transfer-Encoding", "Upgrade", "Via"
    };

    final CookieHandler cookieHandler = CookieHandler.getDefault();

    /** The program's own. A value may be null. */
    Fields properties = new Fields();

    private final HttpURLConnection connection;

    /** Whether the program has asked for no proxy. */
    private final boolean isDirect;

    UrlRequest(HttpURLConnection connection, boolean isDirect) {
        this.connection = connection;
        this.isDirect = isDirect;
    }

    void addProperty(String name, String value, boolean replaces) {
        if (name.indexOf('\n') >= 0 || name.indexOf(':') >= 0) {
            throw new IllegalArgumentException("Illegal character(s) in message header field: " + name);
        } else if (value != null && value.replace("\n ", "").replace("\n\t", "").indexOf('\n') >= 0) {
            throw new IllegalArgumentException("Illegal character(s) in message header value: " + value);
        }
        boolean isRestricted = Fields.isAmong(name, RESTRICTED) || Fields.lowerCase(name).startsWith("sec-");
        boolean closes = Fields.isSameName(name, "Connection") && value != null && Fields.isSameName(value, "close");
        if (isRestricted && !closes && !Boolean.getBoolean("sun.net.http.allowRestrictedHeaders")) {
            return;
        } else if (replaces) {
            properties.remove(name);
        }
        properties.add(name, value);
    }

    RequestHead head(long bodyLength) throws IOException {
        URL url = connection.getURL();
        String method = connection.getRequestMethod();
        RequestHead head = new RequestHead(method, url.getProtocol(), url.getHost(), url.getPort(), url.getFile());
        refuseWhatHostsLack(head);
        head.connectNanos = Timeouts.ofWait(connection.getConnectTimeout());
        head.allowsRedirects = connection.getInstanceFollowRedirects();
        Fields fields = head.fields;
        for (int i = 0; i < properties.size(); i++) {
            fields.add(properties.name(i), properties.value(i) == null ? "" : properties.value(i));
        }
        addDefaults(fields);
        if (bodyLength != Transfer.NO_BODY && !method.equals("PUT")) {
            fields.addIfAbsent("Content-type", "application/x-www-form-urlencoded");
        }
        head.setBodyLength(bodyLength);
        URI uri = cookieHandler == null ? null : Urls.toURI(url);
        if (uri != null) {
            Cookies.addTo(fields, cookieHandler, uri);
        }
        return head;
    }

    private void addDefaults(Fields fields) {
        if (!connection.getUseCaches()) {
            fields.addIfAbsent("Cache-Control", "no-cache");
            fields.addIfAbsent("Pragma", "no-cache");
        }
        String product = System.getProperty("http.agent");
        String java = "Java/" + System.getProperty("java.version");
        fields.addIfAbsent("User-Agent", product == null ? java : product + " " + java);
        fields.addIfAbsent("Accept", Release.feature() < 19 ? "text/html, image/gif, image/jpeg, */*; q=0.2" : "*/*");
        if (connection.getIfModifiedSince() != 0) {
            fields.addIfAbsent("If-Modified-Since", HttpDate.of(connection.getIfModifiedSince()));
        }
    }

    private void refuseWhatHostsLack(RequestHead head) {
        if (!isDirect) {
            Proxies.requireDirect(null, head);
        }
        if ((Object) connection instanceof ConnectionPatches.SecureState secure) {
            if (secure.sslSocketFactory != null) {
                throw Unsupported.onHost("a custom SSLSocketFactory for a URL, since the host does TLS");
            } else if (!((Object) secure.hostnameVerifier instanceof ConnectionPatches.DefaultVerifier)) {
                throw Unsupported.onHost("a custom HostnameVerifier for a URL, since the host does TLS");
            }
        }
    }

    void storeCookies(ResponseHead reply) throws IOException {
        URI uri = cookieHandler == null ? null : Urls.toURI(connection.getURL());
        if (uri != null) {
            cookieHandler.put(uri, new UrlHeaders(reply).asMap());
        }
    }

    @Patch("sun/net/www/ParseUtil")
    private static final class Urls {
        /** Null if the URL has none. */
        @Alias
        static native URI toURI(URL url);
    }
}
