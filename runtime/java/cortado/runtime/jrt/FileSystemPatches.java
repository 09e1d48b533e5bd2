package cortado.runtime.jrt;

import cortado.runtime.NotLinked;
import cortado.runtime.Unsupported;
import cortado.runtime.host.PathNames;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Has the JDK's own {@code jrt:} file system read {@link Nodes} in place of the file {@code lib/modules}. */
public final class FileSystemPatches {
    public static final FileSystemProvider PROVIDER = (FileSystemProvider) (Object) new ProviderPatch();

    private FileSystemPatches() {}

    @Patch("jdk/internal/jrtfs/JrtFileSystemProvider")
    static final class ProviderPatch {
        @Alias
        ProviderPatch() {}

        /** Every way to a file system starts here, so a program without an image links none of their code. */
        @Replace
        @RunTimeOnly
        private void checkPermission() {
            if (!JdkImage.isLinked()) {
                throw miss("java.base");
            }
        }

        @Replace
        Path getPath(URI uri) {
            if (!JdkImage.isLinked()) {
                List<String> names = PathNames.split(PathNames.tidy(Objects.requireNonNullElse(uri.getPath(), "")));
                throw miss(!names.isEmpty() && JdkImage.hasModule(names.get(0)) ? names.get(0) : "java.base");
            }
            return pathInImage(uri);
        }

        @Original("getPath")
        private native Path pathInImage(URI uri);

        private static LinkageError miss(String module) {
            return NotLinked.error("the jrt file system was not linked; build with --jdk-classes " + module);
        }

        /** The JDK's own defines the classes of that home's {@code jrt-fs.jar}. */
        @Replace
        private FileSystem newFileSystem(String home, URI uri, Map<String, ?> settings) throws IOException {
            Path own = Path.of(SystemProperties.initial("java.home"));
            if (Path.of(home).toAbsolutePath().normalize().equals(own.toAbsolutePath().normalize())) {
                return PROVIDER.newFileSystem(uri, Map.of());
            }
            Path reader = Path.of(home, "lib", "jrt-fs.jar");
            if (!Files.exists(reader)) {
                throw new IOException(reader + " not exist");
            }
            throw Unsupported.feature("reading the image of another JDK, such as " + home);
        }
    }

    @Patch("jdk/internal/jrtfs/SystemImage")
    abstract static class ImagePatch {
        @Alias
        ImagePatch() {}

        @Replace("<clinit>")
        static void initialize() {}

        @Replace
        static ImagePatch open() {
            return new Nodes();
        }

        @Alias
        abstract NodePatch findNode(String path);

        @Alias
        abstract byte[] getResource(NodePatch node);

        @Alias
        abstract void close();
    }

    /** Like resources, nodes have no times. */
    @Patch("jdk/internal/jimage/ImageReader$Node")
    abstract static class NodePatch {
        @Alias
        private String name;

        @Replace
        NodePatch(String path, BasicFileAttributes ofImage) {
            name = path;
        }

        @Replace
        final FileTime creationTime() {
            return FileTime.fromMillis(0);
        }

        @Replace
        final FileTime lastAccessTime() {
            return creationTime();
        }

        @Replace
        final FileTime lastModifiedTime() {
            return creationTime();
        }

        @Alias
        final native String getName();

        @Alias
        public native boolean isDirectory();

        @Alias
        public native List<NodePatch> getChildren();

        @Alias
        public native boolean isLink();

        @Alias
        public native NodePatch resolveLink(boolean isRecursive);

        @Alias
        public native long size();

        @Alias
        public native String extension();
    }
}
