package cortado.runtime.loader;

import cortado.runtime.host.ProgramFolder;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/** Lets the readers of ZIP files that need bytes read the JARs of the {@link ProgramFolder}, which have none. */
final class ArchiveReaders {
    private ArchiveReaders() {}

    /** A walk over the entries of one JAR. A file must be linked only if its contents are read. */
    static final class Cursor {
        private final JarFile jar;
        final Iterator<String> paths;

        /** Null before the first entry, and once an entry is closed. */
        ZipEntry entry;

        private InputStream contents;

        Cursor(int place) throws IOException {
            jar = ResourceJar.of(place);
            List<String> all = new ArrayList<>(Arrays.asList(ResourceIndex.paths(place)));
            // JarInputStream looks for the manifest only at the start.
            if (jar.getManifest() != null && all.remove(JarFile.MANIFEST_NAME)) {
                all.remove("META-INF/");
                all.addAll(0, List.of("META-INF/", JarFile.MANIFEST_NAME));
            }
            paths = all.iterator();
        }

        void moveTo(ZipEntry next) {
            entry = next;
            contents = null;
        }

        int read(byte[] bytes, int offset, int length) throws IOException {
            Objects.checkFromIndexSize(offset, length, bytes.length);
            if (length == 0 || entry == null) {
                return length == 0 ? 0 : -1;
            }
            contents = contents != null ? contents : jar.getInputStream(entry);
            int count = contents.read(bytes, offset, length);
            entry = count < 0 ? null : entry;
            return count;
        }
    }

    /** The exception of the first read tells the JAR, whatever streams lie between. */
    @Patch("java/util/zip/ZipInputStream")
    static final class ZipInputStreamPatch {
        /** Null for a real file. */
        private Cursor cursor;

        @Alias
        private native void ensureOpen() throws IOException;

        @Alias
        native ZipEntry createZipEntry(String name);

        @Replace
        ZipEntry getNextEntry() throws IOException {
            if (cursor == null) {
                try {
                    return nextEntryOfFile();
                } catch (ProgramFolder.ArchiveException noBytes) {
                    cursor = new Cursor(noBytes.place);
                }
            }
            ensureOpen();
            cursor.moveTo(cursor.paths.hasNext() ? createZipEntry(cursor.paths.next()) : null);
            return cursor.entry;
        }

        @Original("getNextEntry")
        private native ZipEntry nextEntryOfFile() throws IOException;

        @Replace
        void closeEntry() throws IOException {
            if (cursor == null) {
                closeEntryOfFile();
            } else {
                ensureOpen();
                cursor.moveTo(null);
            }
        }

        @Original("closeEntry")
        private native void closeEntryOfFile() throws IOException;

        @Replace
        int available() throws IOException {
            int ofFile = availableInFile();
            return cursor != null && cursor.entry == null ? 0 : ofFile;
        }

        @Original("available")
        private native int availableInFile() throws IOException;

        @Replace
        int read(byte[] bytes, int offset, int length) throws IOException {
            ensureOpen();
            return cursor != null ? cursor.read(bytes, offset, length) : readFromFile(bytes, offset, length);
        }

        @Original("read")
        private native int readFromFile(byte[] bytes, int offset, int length) throws IOException;
    }

    @Patch("jdk/nio/zipfs/ZipFileSystemProvider")
    static final class ZipProviderPatch {
        @Replace
        FileSystem newFileSystem(Path path, Map<String, ?> settings) throws IOException {
            boolean isArchive = ProgramFolder.isKnown() && ProgramFolder.placeOf(path.toString()) > 0;
            return isArchive ? ResourceFileSystem.of(URI.create("jar:file:" + path.normalize())) : open(path, settings);
        }

        @Original("newFileSystem")
        private native FileSystem open(Path path, Map<String, ?> settings) throws IOException;
    }
}
