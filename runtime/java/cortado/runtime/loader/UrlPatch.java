package cortado.runtime.loader;

import cortado.runtime.Features;
import cortado.runtime.files.FileConnection;
import cortado.runtime.http.UrlConnections;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.Proxy;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.net.UnknownHostException;
import java.net.UnknownServiceException;
import java.net.spi.URLStreamHandlerProvider;
import java.util.Objects;

/** URLs of the common protocols can be parsed and compared. Those of files and of the web can be opened. */
@Patch("java/net/URL")
final class UrlPatch {
    @Alias
    private static URLStreamHandlerFactory factory;

    @Replace
    static URLStreamHandler getURLStreamHandler(String protocol) {
        URLStreamHandler custom = protocol.equals("file") || protocol.equals("jrt") ? null : customHandler(protocol);
        if (custom != null) {
            return custom;
        }
        return switch (protocol) {
            case "http" -> new OfWeb(80);
            case "https" -> new OfWeb(443);
            case "ftp" -> new Closed(21);
            case "file" -> new OfFiles();
            case "jar" -> (URLStreamHandler) (Object) new OfJars();
            case "jrt" -> new JrtConnection.Handler();
            case "mailto" -> new Closed(-1);
            default -> null;
        };
    }

    /** A {@code file:} URL that links no other protocol. */
    static URL ofFile(String escapedPath) throws MalformedURLException {
        return new URL("file", "", -1, escapedPath, new OfFiles());
    }

    /** What the program's factory or a declared provider has for this protocol, or null. */
    private static URLStreamHandler customHandler(String protocol) {
        URLStreamHandler handler = factory == null ? null : factory.createURLStreamHandler(protocol);
        if (Services.areDeclared(URLStreamHandlerProvider.class) && !protocol.equals("jar")) {
            for (URLStreamHandlerProvider provider : Services.ofClassPath(URLStreamHandlerProvider.class)) {
                handler = handler != null ? handler : provider.createURLStreamHandler(protocol);
            }
        }
        return handler;
    }

    @Patch("sun/net/www/protocol/jar/Handler")
    static class OfJars {
        @Alias
        OfJars() {}

        /** Unlike the JDK's own, this does not parse the URL of the JAR. */
        @Replace
        protected int hashCode(URL location) {
            return location.getFile().substring(location.getFile().indexOf("!/") + 1).hashCode();
        }

        @Alias
        protected native boolean sameFile(URL one, URL other);

        @Replace
        URLConnection openConnection(URL location) throws IOException {
            int place = ResourceUrls.areInUse ? ResourceUrls.placeIn(location.getFile()) : -1;
            if (place >= 0) {
                return new ResourceConnection(location, place);
            }
            Features.requireJarUrls();
            return connect(location);
        }

        @Original("openConnection")
        private native URLConnection connect(URL location) throws IOException;
    }

    private static final class OfFiles extends Closed {
        OfFiles() {
            super(-1);
        }

        @Override
        protected InetAddress getHostAddress(URL location) {
            return null;
        }

        @Override
        protected URLConnection openConnection(URL location) {
            return new FileConnection(location);
        }
    }

    private static final class OfWeb extends Closed {
        OfWeb(int defaultPort) {
            super(defaultPort);
        }

        @Override
        protected URLConnection openConnection(URL location) throws IOException {
            return UrlConnections.open(location, null);
        }

        @Override
        protected URLConnection openConnection(URL location, Proxy proxy) throws IOException {
            return UrlConnections.open(location, proxy);
        }
    }

    private static class Closed extends URLStreamHandler {
        private final int defaultPort;

        Closed(int defaultPort) {
            this.defaultPort = defaultPort;
        }

        @Override
        protected int getDefaultPort() {
            return defaultPort;
        }

        /** This gives what {@code InetAddress.getByName} would, and links far less. */
        @Override
        protected InetAddress getHostAddress(URL location) {
            String host = Objects.requireNonNullElse(location.getHost(), "");
            byte[] address = host.startsWith("[")
                    ? AddressSyntax.textToNumericFormatV6(host.substring(1, host.length() - 1))
                    : AddressSyntax.textToNumericFormatV4(host.equalsIgnoreCase("localhost") ? "127.0.0.1" : host);
            try {
                return address == null ? null : InetAddress.getByAddress(address);
            } catch (UnknownHostException impossible) {
                throw new InternalError(impossible);
            }
        }

        @Override
        protected URLConnection openConnection(URL location) throws IOException {
            throw new UnknownServiceException("cortado does not support the protocol of " + location);
        }
    }

    @Patch("sun/net/util/IPAddressUtil")
    static final class AddressSyntax {
        @Alias
        static native byte[] textToNumericFormatV4(String text);

        @Alias
        static native byte[] textToNumericFormatV6(String text);
    }
}
