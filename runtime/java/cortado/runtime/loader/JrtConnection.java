package cortado.runtime.loader;

import cortado.runtime.jrt.JdkImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.HexFormat;

/** The connection of a URL like {@code jrt:/java.base/java/lang/Object.class}. */
final class JrtConnection extends URLConnection {
    private byte[] contents;

    private JrtConnection(URL location) {
        super(location);
    }

    static final class Handler extends URLStreamHandler {
        @Override
        protected URLConnection openConnection(URL location) throws MalformedURLException {
            if (!location.getPath().startsWith("/")) {
                throw new MalformedURLException(location + " missing path or /");
            }
            return new JrtConnection(location);
        }

        /** These URLs have no host, and the inherited method would link the resolver. */
        @Override
        protected InetAddress getHostAddress(URL location) {
            return null;
        }
    }

    @Override
    public void connect() throws IOException {
        if (contents == null) {
            String file = unescape(url.getPath().substring(1));
            int slash = file.indexOf('/');
            if (slash < 0) {
                throw new IOException("cannot connect to " + url);
            }
            contents = read(file.substring(0, slash), file.substring(slash + 1));
            if (contents == null) {
                throw new IOException(file + " not found");
            }
            connected = true;
        }
    }

    /** The JDK's paths are ASCII, so this needs none of the charset that the JDK's own decoder links. */
    private static String unescape(String path) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < path.length(); i++) {
            if (path.charAt(i) == '%' && i + 2 < path.length()) {
                plain.append((char) HexFormat.fromHexDigits(path, i + 1, i + 3));
                i += 2;
            } else {
                plain.append(path.charAt(i));
            }
        }
        return plain.toString();
    }

    /** A file that was linked as a resource need not be in the image too. */
    private static byte[] read(String module, String path) {
        Resource resource = ResourceUrls.areInUse ? Resources.findIn(Resource.JDK, path) : null;
        return resource != null && resource.module.equals(module) ? resource.contents() : JdkImage.read(module, path);
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return new ByteArrayInputStream(contents);
    }

    @Override
    public long getContentLengthLong() {
        try {
            connect();
            return contents.length;
        } catch (IOException isMissing) {
            return -1;
        }
    }
}
