package cortado.runtime.loader;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** The connection of a resource's URL. */
final class ResourceConnection extends JarURLConnection {
    private final int place;

    /** Null for the JAR itself. */
    private final String entryName;

    ResourceConnection(URL location, int place) throws MalformedURLException {
        super(location);
        this.place = place;
        String escaped = location.getFile().substring(location.getFile().indexOf("!/") + 2);
        entryName = escaped.isEmpty() ? null : ResourceUrls.Escapes.decode(escaped);
    }

    @Override
    public String getEntryName() {
        return entryName;
    }

    @Override
    public URL getJarFileURL() {
        try {
            return new URL("file", "", ResourceUrls.archiveOf(place));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    @Override
    public void connect() throws FileNotFoundException {
        if (entryName != null && Arrays.binarySearch(ResourceUrls.placesOf(entryName), place) < 0) {
            throw new FileNotFoundException(url.toString());
        }
        connected = true;
    }

    private byte[] contents() throws IOException {
        connect();
        Resource resource = Resources.findIn(place, entryName == null ? "" : entryName);
        if (resource == null) {
            throw new IOException("no entry name specified");
        }
        return resource.contents();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new ByteArrayInputStream(contents());
    }

    @Override
    public long getContentLengthLong() {
        try {
            return contents().length;
        } catch (IOException isMissing) {
            return -1;
        }
    }

    @Override
    public String getContentType() {
        if (entryName == null) {
            return "x-java/jar";
        }
        String type;
        try {
            type = guessContentTypeFromStream(getInputStream());
        } catch (IOException isMissing) {
            type = null;
        }
        type = type != null ? type : guessContentTypeFromName(entryName);
        return type != null ? type : "content/unknown";
    }

    @Override
    public JarFile getJarFile() throws IOException {
        connect();
        return ResourceJar.of(place);
    }

    @Override
    public JarEntry getJarEntry() throws IOException {
        return entryName == null ? null : getJarFile().getJarEntry(entryName);
    }

    @Patch("java/net/JarURLConnection")
    abstract static class BasePatch extends URLConnection {
        /** The JDK's own parses the URL of the JAR, which would double the size of a program that reads a resource. */
        @Replace
        BasePatch(URL location) throws MalformedURLException {
            super(location);
            if (!((Object) this instanceof ResourceConnection)) {
                parse(location);
            }
        }

        @Original("<init>")
        private native void parse(URL location) throws MalformedURLException;
    }
}
