package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Patch;
import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** One element of the class path, as the JAR that a resource's URL names. It has no file, and stays open. */
final class ResourceJar extends JarFile {
    private int place;

    /** Never runs, since it would open a file. */
    private ResourceJar() throws IOException {
        super("");
    }

    static JarFile of(int place) throws FileNotFoundException {
        if (place >= all().length) {
            throw new FileNotFoundException(ResourceUrls.archiveOf(place));
        }
        return all()[place];
    }

    @Fold
    private static ResourceJar[] all() {
        ResourceJar[] jars = new ResourceJar[ResourceIndex.lastPlace() + 1];
        for (int place = 0; place < jars.length; place++) {
            jars[place] = BuildTimeObjects.allocate(ResourceJar.class);
            jars[place].place = place;
            ((ResourceJarPatches.ZipFilePatch) (Object) jars[place]).resources = jars[place];
        }
        return jars;
    }

    @Override
    public String getName() {
        return ResourceUrls.archiveOf(place);
    }

    @Override
    public String getComment() {
        return null;
    }

    @Override
    public int size() {
        return ResourceIndex.paths(place).length;
    }

    @Override
    public Enumeration<JarEntry> entries() {
        return Collections.enumeration(list());
    }

    @Override
    public Stream<JarEntry> stream() {
        return list().stream();
    }

    private List<JarEntry> list() {
        List<JarEntry> entries = new ArrayList<>();
        for (String path : ResourceIndex.paths(place)) {
            entries.add(new Entry(path));
        }
        return entries;
    }

    @Override
    public ZipEntry getEntry(String name) {
        String path = ResourceIndex.find(place, Objects.requireNonNull(name));
        return path == null ? null : new Entry(path);
    }

    @Override
    public InputStream getInputStream(ZipEntry entry) {
        if (entry.isDirectory()) {
            return InputStream.nullInputStream();
        }
        Resource resource = Resources.findIn(place, entry.getName());
        return resource == null ? null : new ByteArrayInputStream(resource.contents());
    }

    @Override
    public Manifest getManifest() throws IOException {
        Resource manifest = Resources.findIn(place, manifestPath());
        return manifest == null ? null : new Manifest(new ByteArrayInputStream(manifest.contents()));
    }

    @Fold
    private static String manifestPath() {
        Resources.linkExactly(MANIFEST_NAME);
        return MANIFEST_NAME;
    }

    @Override
    public void close() {}

    @Patch("java/util/zip/ZipEntry")
    static final class EntryPatch {
        @Alias
        long xdostime;

        @Alias
        FileTime mtime;
    }

    /** It has no checksum, and a time only if its file is linked. {@code ZipEntry} reports them as unknown. */
    private final class Entry extends JarEntry {
        Entry(String path) {
            super(path);
            Resource resource = Resources.findIfLinked(place, path);
            if (resource != null && resource.dosTime != 0) {
                EntryPatch self = (EntryPatch) (Object) this;
                self.xdostime = Integer.toUnsignedLong(resource.dosTime);
                self.mtime = resource.hasUnixTime ? FileTime.fromMillis(resource.unixTime * 1000L) : null;
            }
        }

        @Override
        public long getSize() {
            return isDirectory() ? 0 : Resources.findIn(place, getName()).size;
        }

        @Override
        public Attributes getAttributes() throws IOException {
            Manifest manifest = getManifest();
            return manifest == null ? null : manifest.getAttributes(getName());
        }
    }
}
