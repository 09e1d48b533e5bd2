package cortado.runtime.loader;

import cortado.runtime.Unsupported;
import cortado.runtime.files.FileConnection;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.URLStreamHandlerFactory;

/** URLs of the common protocols can be parsed and compared. Only files can be opened, and no host is resolved. */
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
            case "mailto" -> new Closed(-1);
            case "jar", "jrt" -> throw Unsupported.feature("URLs of the protocol " + protocol);
            default -> null;
        };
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
            throw new SocketException("cortado does not support sockets, and so cannot open " + location);
        }
    }
}
