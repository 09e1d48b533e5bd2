package cortado.runtime.http;

import cortado.runtime.Features;
import cortado.runtime.Target;
import java.io.IOException;
import java.net.Proxy;
import java.net.SocketException;
import java.net.URL;
import java.net.URLConnection;

/** Opens URLs of the web. Most programs can get here and never do, so this is a {@link Features feature}. */
public final class UrlConnections {
    private UrlConnections() {}

    /** The proxy is null if the default applies. */
    public static URLConnection open(URL url, Proxy proxy) throws IOException {
        if (!Target.isJavaScript && !Target.isComponent) {
            throw new SocketException("cannot open " + url + ": " + SentRequest.noNetwork());
        }
        Features.requireHttpUrls();
        Proxies.requireDirect(proxy);
        return url.getDefaultPort() == 443 ? new SecureConnection(url, proxy) : new PlainConnection(url, proxy);
    }
}
