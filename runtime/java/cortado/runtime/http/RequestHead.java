package cortado.runtime.http;

import cortado.runtime.Target;
import cortado.runtime.lang.Timeouts;
import java.nio.charset.StandardCharsets;

/** What a client tells the host before the body of a request. */
final class RequestHead {
    private static final String HEX_DIGITS = "0123456789ABCDEF";
    private static final String REFUSED_BY_WASMTIME = "\"<>`";

    final String method;
    final boolean isSecure;

    /** An IPv6 address has its brackets. */
    final String host;

    /** Negative for the default. */
    final int port;
    /** The host, with the port unless that is the default. */
    final String authority;

    /** The path and the query, in ASCII. */
    final String target;

    final Fields fields = new Fields();
    long bodyLength = Transfer.NO_BODY;
    long connectNanos = Timeouts.FOR_EVER;

    /** Whether a host that hides redirects from the program, as a browser does, may follow them. */
    boolean allowsRedirects;

    RequestHead(String method, String scheme, String host, int port, String target) {
        if (port > 0xffff) {
            throw new IllegalArgumentException("port out of range:" + port);
        }
        this.method = method;
        this.isSecure = scheme.length() == "https".length();
        this.host = host;
        this.port = port;
        this.authority = port < 0 || port == (isSecure ? 443 : 80) ? host : host + ":" + port;
        this.target = escape(target.startsWith("/") ? target : "/".concat(target));
    }

    String scheme() {
        return isSecure ? "https" : "http";
    }

    String origin() {
        return scheme() + "://" + authority;
    }

    /** A host parses the URL again, and could find another server in a name that is empty or has other characters. */
    boolean hasPlainHost() {
        for (int i = 0; i < host.length(); i++) {
            char unit = host.charAt(i);
            boolean isLetter = unit >= 'a' && unit <= 'z' || unit >= 'A' && unit <= 'Z';
            if (!isLetter && "0123456789.-_:[]".indexOf(unit) < 0) {
                return false;
            }
        }
        return !host.isEmpty() && !isAmbiguousAddress();
    }

    /** A JVM reads each part of an IPv4 address as decimal, and hosts read one with a leading zero as octal or hex. */
    private boolean isAmbiguousAddress() {
        boolean hasLeadingZero = false;
        for (int start = 0, end; start < host.length(); start = end + 1) {
            end = host.indexOf('.', start) < 0 ? host.length() : host.indexOf('.', start);
            String part = Fields.lowerCase(host.substring(start, end));
            boolean isHex = part.startsWith("0x");
            for (int i = isHex ? 2 : 0; i < part.length(); i++) {
                if ((isHex ? "0123456789abcdef" : "0123456789").indexOf(part.charAt(i)) < 0) {
                    return false;
                }
            }
            hasLeadingZero |= part.length() > 1 && part.startsWith("0");
        }
        return hasLeadingZero;
    }

    void setBodyLength(long length) {
        bodyLength = length == 0 ? Transfer.NO_BODY : length;
        if (length >= 0) {
            fields.set("Content-Length", Long.toString(length));
        }
    }

    private static String escape(String target) {
        StringBuilder escaped = new StringBuilder();
        for (byte unit : target.getBytes(StandardCharsets.UTF_8)) {
            if (unit > ' ' && unit < 0x7f && !(Target.isComponent && REFUSED_BY_WASMTIME.indexOf(unit) >= 0)) {
                escaped.append((char) unit);
            } else {
                escaped.append('%').append(HEX_DIGITS.charAt(unit >> 4 & 15)).append(HEX_DIGITS.charAt(unit & 15));
            }
        }
        return escaped.toString();
    }
}
