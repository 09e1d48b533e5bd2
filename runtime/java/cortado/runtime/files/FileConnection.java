package cortado.runtime.files;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;

/** The connection of a {@code file:} URL. */
public final class FileConnection extends URLConnection {
    private final File file;

    public FileConnection(URL location) {
        super(location);
        file = new File(java.net.URLDecoder.decode(location.getPath().replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    @Override
    public void connect() throws IOException {
        getInputStream().close();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new BufferedInputStream(new FileInputStream(file));
    }

    @Override
    public long getContentLengthLong() {
        return file.length();
    }

    @Override
    public long getLastModified() {
        return file.lastModified();
    }
}
