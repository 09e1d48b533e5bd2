package cortado.runtime.loader;

import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Enumeration;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/**
 * Many scanners cut the path of the JAR out of a resource's URL, and open that themselves. A {@code ZipFile} or
 * {@code JarFile} that is made with such a path passes all calls on to the {@link ResourceJar}.
 */
final class ResourceJarPatches {
    private ResourceJarPatches() {}

    @Patch("java/util/zip/ZipFile")
    static class ZipFilePatch {
        /** Null for a real file. */
        JarFile resources;

        @Replace
        ZipFilePatch(File file, int mode, Charset charset) throws IOException {
            int place = ResourceUrls.areInUse ? ResourceUrls.placeIn("file:" + file.getPath()) : -1;
            if (place >= 0) {
                resources = ResourceJar.of(place);
            } else {
                open(file, mode, charset);
            }
        }

        @Original("<init>")
        private native void open(File file, int mode, Charset charset) throws IOException;

        @Replace
        void close() throws IOException {
            if (resources == null) {
                closeFile();
            }
        }

        @Original("close")
        private native void closeFile() throws IOException;

        @Replace
        String getName() {
            return resources != null ? resources.getName() : nameOfFile();
        }

        @Original("getName")
        private native String nameOfFile();

        @Replace
        String getComment() {
            return resources != null ? resources.getComment() : commentOfFile();
        }

        @Original("getComment")
        private native String commentOfFile();

        @Replace
        int size() {
            return resources != null ? resources.size() : sizeOfFile();
        }

        @Original("size")
        private native int sizeOfFile();

        @Replace
        ZipEntry getEntry(String name) {
            return resources != null ? resources.getEntry(name) : entryOfFile(name);
        }

        @Original("getEntry")
        private native ZipEntry entryOfFile(String name);

        @Replace
        Enumeration<JarEntry> entries() {
            return resources != null ? resources.entries() : entriesOfFile();
        }

        @Original("entries")
        private native Enumeration<JarEntry> entriesOfFile();

        @Replace
        Stream<JarEntry> stream() {
            return resources != null ? resources.stream() : streamOfFile();
        }

        @Original("stream")
        private native Stream<JarEntry> streamOfFile();

        @Replace
        InputStream getInputStream(ZipEntry entry) throws IOException {
            return resources != null ? resources.getInputStream(entry) : readFromFile(entry);
        }

        @Original("getInputStream")
        private native InputStream readFromFile(ZipEntry entry) throws IOException;
    }

    @Patch("java/util/jar/JarFile")
    static final class JarFilePatch extends ZipFilePatch {
        /** Not linked, but Java needs it. */
        private JarFilePatch() throws IOException {
            super(null, 0, null);
        }

        /** The index has already chosen among the versions of a multi-release JAR. */
        @Replace
        private void checkForSpecialAttributes() throws IOException {
            if (resources == null) {
                readSpecialAttributes();
            }
        }

        @Original("checkForSpecialAttributes")
        private native void readSpecialAttributes() throws IOException;

        @Replace
        Manifest getManifest() throws IOException {
            return resources != null ? resources.getManifest() : manifestOfJar();
        }

        @Original("getManifest")
        private native Manifest manifestOfJar() throws IOException;

        @Replace
        @Override
        Enumeration<JarEntry> entries() {
            return resources != null ? resources.entries() : entriesOfJar();
        }

        @Original("entries")
        private native Enumeration<JarEntry> entriesOfJar();

        @Replace
        @Override
        Stream<JarEntry> stream() {
            return resources != null ? resources.stream() : streamOfJar();
        }

        @Original("stream")
        private native Stream<JarEntry> streamOfJar();

        @Replace
        @Override
        InputStream getInputStream(ZipEntry entry) throws IOException {
            return resources != null ? resources.getInputStream(entry) : readFromJar(entry);
        }

        @Original("getInputStream")
        private synchronized native InputStream readFromJar(ZipEntry entry) throws IOException;
    }
}
