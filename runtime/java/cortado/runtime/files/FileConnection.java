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
import java.net.UnknownServiceException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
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
        String host = url.getHost();
        if (host != null && !host.isEmpty() && !host.equals("~") && !host.equalsIgnoreCase("localhost")) {
            throw new UnknownServiceException("cortado does not support files on another host, such as " + url);
        }
        if (!connected) {
            String[] names = file.list();
            contents = names == null ? new BufferedInputStream(new FileInputStream(file)) : listing(names);
            connected = true;
        }
    }

    private static ByteArrayInputStream listing(String[] names) {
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
        String[] names = file.list();
        return names == null ? file.length() : listing(names).available();
    }

    @Override
    public String getHeaderField(String name) {
        if (!file.exists()) {
            return null;
        } else if ("content-type".equalsIgnoreCase(name)) {
            return getContentType();
        } else if (file.isDirectory()) {
            return null;
        } else if ("last-modified".equalsIgnoreCase(name)) {
            return httpDate(getLastModified());
        }
        return "content-length".equalsIgnoreCase(name) ? Long.toString(file.length()) : null;
    }

    /** Such as {@code Sun, 06 Nov 1994 08:49:37 GMT}. */
    private static String httpDate(long millis) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(Math.floorDiv(millis, 1000), 0, ZoneOffset.UTC);
        return abbreviation(time.getDayOfWeek()) + ", " + twoDigits(time.getDayOfMonth()) + " "
                + abbreviation(time.getMonth()) + " " + time.getYear() + " " + twoDigits(time.getHour()) + ":"
                + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond()) + " GMT";
    }

    private static String abbreviation(Enum<?> dayOrMonth) {
        String name = dayOrMonth.name();
        return "" + name.charAt(0) + (char) (name.charAt(1) | ' ') + (char) (name.charAt(2) | ' ');
    }

    private static String twoDigits(int number) {
        return (number < 10 ? "0" : "") + number;
    }

    @Override
    public long getLastModified() {
        return file.lastModified();
    }
}
