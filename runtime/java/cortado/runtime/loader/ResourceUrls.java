package cortado.runtime.loader;

import java.io.ByteArrayInputStream;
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
    private final byte[] contents;

    private ResourceUrls(byte[] contents) {
        this.contents = contents;
    }

    static List<URL> of(String path) {
        List<URL> urls = new ArrayList<>();
        try {
            for (byte[] contents : Resources.findAll(Objects.requireNonNull(path))) {
                urls.add(new URL("resource", null, -1, "/" + path, new ResourceUrls(contents)));
            }
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(e);
        }
        return urls;
    }

    static URL first(String path) {
        List<URL> urls = of(path);
        return urls.isEmpty() ? null : urls.get(0);
    }

    @Override
    protected InetAddress getHostAddress(URL location) {
        return null;
    }

    @Override
    protected URLConnection openConnection(URL location) {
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
