package cortado.runtime.loader;

import cortado.runtime.link.Inline;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The handler of one resource's {@code resource:} URL. */
final class ResourceUrls extends URLStreamHandler {
    private final String ownPath;
    private final byte[] ownContents;

    private ResourceUrls(String path, byte[] contents) {
        ownPath = path;
        ownContents = contents;
    }

    @Inline
    static List<URL> of(String path) {
        return of(path, Resources.findAll(Objects.requireNonNull(path)));
    }

    private static List<URL> of(String path, byte[][] copies) {
        List<URL> urls = new ArrayList<>();
        try {
            for (byte[] contents : copies) {
                urls.add(new URL("resource", null, -1, "/" + path, new ResourceUrls(path, contents)));
            }
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
        return urls;
    }

    @Inline
    static URL first(String path) {
        List<URL> urls = of(path);
        return urls.isEmpty() ? null : urls.get(0);
    }

    @Override
    protected InetAddress getHostAddress(URL location) {
        return null;
    }

    /** A URL that was resolved against this one has the same handler. */
    @Override
    protected URLConnection openConnection(URL location) throws FileNotFoundException {
        String path = location.getFile().substring(1);
        byte[] contents = path.equals(ownPath) ? ownContents : Resources.find(path);
        if (contents == null) {
            throw new FileNotFoundException(location.toString());
        }
        return new URLConnection(location) {
            @Override
            public void connect() {}

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(contents);
            }

            @Override
            public long getContentLengthLong() {
                return contents.length;
            }
        };
    }
}
