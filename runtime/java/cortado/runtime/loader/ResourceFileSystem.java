package cortado.runtime.loader;

import cortado.runtime.Unsupported;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.WatchService;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.nio.file.spi.FileSystemProvider;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One element of the class path as a read-only file system. Unlike a JAR's, it need not be opened first. */
final class ResourceFileSystem extends FileSystem {
    final int place;
    private boolean isOpen = true;

    private ResourceFileSystem(int place) {
        this.place = place;
    }

    /** Null unless this is the URI of a resource, or of the JAR that it appears to be in. */
    static FileSystem of(URI uri) {
        boolean isJar = ResourceUrls.areInUse && "jar".equalsIgnoreCase(uri.getScheme());
        int place = isJar ? ResourceUrls.placeIn(uri.getRawSchemeSpecificPart()) : -1;
        return place < 0 ? null : new ResourceFileSystem(place);
    }

    @Override
    public FileSystemProvider provider() {
        return ResourceProvider.INSTANCE;
    }

    @Override
    public void close() {
        isOpen = false;
    }

    @Override
    public boolean isOpen() {
        return isOpen;
    }

    @Override
    public boolean isReadOnly() {
        return true;
    }

    @Override
    public String getSeparator() {
        return "/";
    }

    @Override
    public Iterable<Path> getRootDirectories() {
        return List.of(getPath("/"));
    }

    @Override
    public Iterable<FileStore> getFileStores() {
        throw ResourceProvider.noStores();
    }

    @Override
    public Set<String> supportedFileAttributeViews() {
        return Set.of("basic");
    }

    @Override
    public Path getPath(String first, String... more) {
        return new ResourcePath(this, Path.of(first, more));
    }

    @Override
    public PathMatcher getPathMatcher(String syntaxAndPattern) {
        PathMatcher matcher = FileSystems.getDefault().getPathMatcher(syntaxAndPattern);
        return path -> matcher.matches(Path.of(path.toString()));
    }

    @Override
    public UserPrincipalLookupService getUserPrincipalLookupService() {
        throw Unsupported.feature("the owners of resources");
    }

    @Override
    public WatchService newWatchService() {
        throw Unsupported.feature("watching resources");
    }

    @Override
    public String toString() {
        return ResourceUrls.archiveOf(place);
    }

    @Patch("java/nio/file/Path")
    interface PathPatch {
        @Replace
        static Path of(URI uri) {
            return ResourceFileSystem.of(uri) != null ? ResourceProvider.INSTANCE.getPath(uri) : ofInstalled(uri);
        }

        /** The body is never linked, but an interface cannot have a native method. */
        @Original("of")
        private static Path ofInstalled(URI uri) {
            throw new AssertionError();
        }
    }

    @Patch("java/nio/file/FileSystems")
    static final class FileSystemsPatch {
        @Replace
        static FileSystem getFileSystem(URI uri) {
            FileSystem resources = of(uri);
            return resources != null ? resources : getInstalled(uri);
        }

        @Replace
        static FileSystem newFileSystem(URI uri, Map<String, ?> settings, ClassLoader loader) throws IOException {
            FileSystem resources = of(uri);
            return resources != null ? resources : newInstalled(uri, settings, loader);
        }

        @Original("getFileSystem")
        private static native FileSystem getInstalled(URI uri);

        @Original("newFileSystem")
        private static native FileSystem newInstalled(URI uri, Map<String, ?> settings, ClassLoader loader)
                throws IOException;
    }
}
