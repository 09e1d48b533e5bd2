package cortado.runtime.files;

import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/** The connection of a {@code file:} URL. The JDK's own would link collation and the formats of dates. */
public final class FileConnection extends URLConnection {
    private final File file;
    private InputStream contents;

    public FileConnection(URL location) {
        super(location);
        file = new File(URLDecoder.decode(location.getPath().replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    @Override
    public void connect() throws IOException {
        if (!connected) {
            String[] names = file.list();
            contents = names == null ? new BufferedInputStream(new FileInputStream(file)) : listing(names);
            connected = true;
        }
    }

    private static InputStream listing(String[] names) {
        Arrays.sort(names, String.CASE_INSENSITIVE_ORDER);
        StringBuilder lines = new StringBuilder();
        for (String name : names) {
            lines.append(name).append('\n');
        }
        return new ByteArrayInputStream(lines.toString().getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return contents;
    }

    @Override
    public String getContentType() {
        String type = file.isDirectory() ? "text/plain" : guessContentTypeFromName(file.getName());
        return Objects.requireNonNullElse(type != null ? type : typeOfContents(), "content/unknown");
    }

    private String typeOfContents() {
        try (InputStream start = new BufferedInputStream(new FileInputStream(file))) {
            return guessContentTypeFromStream(start);
        } catch (IOException unreadable) {
            return null;
        }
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
