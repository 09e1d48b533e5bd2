package cortado.runtime.loader;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.util.Objects;

/** A path in a {@link ResourceFileSystem}. Its syntax is that of the default file system, which does the parsing. */
final class ResourcePath implements Path {
    final ResourceFileSystem system;
    final Path names;

    ResourcePath(ResourceFileSystem system, Path names) {
        this.system = system;
        this.names = names;
    }

    static ResourcePath of(Path path) {
        if (Objects.requireNonNull(path) instanceof ResourcePath own) {
            return own;
        }
        throw new ProviderMismatchException();
    }

    /** The name by which a class loader knows this file. */
    String resourceName() {
        return toAbsolutePath().normalize().toString().substring(1);
    }

    private Path with(Path otherNames) {
        return otherNames == null ? null : new ResourcePath(system, otherNames);
    }

    @Override
    public FileSystem getFileSystem() {
        return system;
    }

    @Override
    public boolean isAbsolute() {
        return names.isAbsolute();
    }

    @Override
    public Path getRoot() {
        return with(names.getRoot());
    }

    @Override
    public Path getFileName() {
        return with(names.getFileName());
    }

    @Override
    public Path getParent() {
        return with(names.getParent());
    }

    @Override
    public int getNameCount() {
        return names.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return with(names.getName(index));
    }

    @Override
    public Path subpath(int from, int to) {
        return with(names.subpath(from, to));
    }

    @Override
    public boolean startsWith(Path other) {
        return Objects.requireNonNull(other) instanceof ResourcePath start && names.startsWith(start.names);
    }

    @Override
    public boolean endsWith(Path other) {
        return Objects.requireNonNull(other) instanceof ResourcePath end && names.endsWith(end.names);
    }

    @Override
    public Path normalize() {
        return with(names.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return with(names.resolve(of(other).names));
    }

    @Override
    public Path relativize(Path other) {
        return with(names.relativize(of(other).names));
    }

    @Override
    public URI toUri() {
        return URI.create("jar:" + ResourceUrls.fileOf(system.place, resourceName()));
    }

    @Override
    public Path toAbsolutePath() {
        return isAbsolute() ? this : system.getPath("/").resolve(this);
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        system.provider().checkAccess(this);
        return toAbsolutePath().normalize();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        Objects.requireNonNull(watcher);
        throw new ProviderMismatchException();
    }

    @Override
    public int compareTo(Path other) {
        ResourcePath own = (ResourcePath) other;
        int order = names.compareTo(own.names);
        return order != 0 ? order : Integer.compare(system.place, own.system.place);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ResourcePath own && compareTo(own) == 0;
    }

    @Override
    public int hashCode() {
        return names.hashCode();
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
