package cortado.runtime.http;

import cortado.runtime.Unsupported;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.util.List;

/** Refuses a request that a JVM would send through a proxy, since the host would send it directly. */
final class Proxies {
    private static final String REFUSED = "HTTP proxies, since the host makes the connections";

    /** What the program has passed to {@code ProxySelector.setDefault}. */
    static ProxySelector installed;

    private Proxies() {}

    /** The selector is null if the default applies. */
    static void requireDirect(ProxySelector selector, RequestHead head) {
        selector = selector != null ? selector : installed;
        if (selector != null) {
            List<Proxy> proxies = selector.select(URI.create(head.origin() + head.target));
            requireDirect(proxies == null || proxies.isEmpty() ? null : proxies.get(0));
            return;
        }
        String proxy = head.isSecure ? System.getProperty("https.proxyHost") : System.getProperty("http.proxyHost");
        boolean isSet = isSet(proxy) || isSet(System.getProperty("proxyHost"))
                || isSet(System.getProperty("socksProxyHost"));
        if (isSet && !isExempt(head.host)) {
            // Any client can get here, so the build does not warn of it.
            throw Unsupported.feature(REFUSED);
        }
    }

    static void requireDirect(Proxy proxy) {
        if (proxy != null && proxy.type() != Proxy.Type.DIRECT) {
            throw Unsupported.onHost(REFUSED);
        }
    }

    private static boolean isSet(String host) {
        return host != null && !host.isEmpty();
    }

    private static boolean isExempt(String host) {
        String patterns = "localhost|127.*|[::1]|" + System.getProperty("http.nonProxyHosts", "") + "|";
        for (int start = 0, end; (end = patterns.indexOf('|', start)) >= 0; start = end + 1) {
            String pattern = patterns.substring(start, end);
            if (Fields.isSameName(pattern, host)
                    || pattern.startsWith("*") && host.endsWith(pattern.substring(1))
                    || pattern.endsWith("*") && host.startsWith(pattern.substring(0, pattern.length() - 1))) {
                return true;
            }
        }
        return false;
    }
}
