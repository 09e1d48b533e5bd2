package cortado.runtime.loader;

import cortado.runtime.Features;
import cortado.runtime.files.FileConnection;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;
import java.net.UnknownServiceException;

/** URLs of the common protocols can be parsed and compared. Only files and what is in JARs can be opened. */
@Patch("java/net/URL")
final class UrlPatch {
    @Alias
    private static URLStreamHandlerFactory factory;

    @Replace
    static URLStreamHandler getURLStreamHandler(String protocol) {
        URLStreamHandler custom = factory == null ? null : factory.createURLStreamHandler(protocol);
        if (custom != null) {
            return custom;
        }
        return switch (protocol) {
            case "http" -> new Closed(80);
            case "https" -> new Closed(443);
            case "ftp" -> new Closed(21);
            case "file" -> new OfFiles();
            case "jar" -> (URLStreamHandler) (Object) new OfJars();
            case "mailto", "jrt" -> new Closed(-1);
            default -> null;
        };
    }

    @Patch("sun/net/www/protocol/jar/Handler")
    static final class OfJars {
        @Alias
        OfJars() {}

        @Replace
        URLConnection openConnection(URL location) throws IOException {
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
        protected URLConnection openConnection(URL location) {
            return new FileConnection(location);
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

        @Override
        protected InetAddress getHostAddress(URL location) {
            return null;
        }

        @Override
        protected URLConnection openConnection(URL location) throws IOException {
            throw getDefaultPort() < 0
                    ? new UnknownServiceException("cortado does not support the protocol of " + location)
                    : new SocketException("cortado does not support sockets, and cannot open " + location);
        }
    }
}
