package cortado.runtime.files;

import cortado.runtime.Unsupported;
import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.OpenFile;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemAlreadyExistsException;
import java.nio.file.LinkOption;
import java.nio.file.NotDirectoryException;
import java.nio.file.NotLinkException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributeView;
import java.nio.file.attribute.DosFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileOwnerAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.spi.FileSystemProvider;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;

/** The operations of the default file system. */
final class HostProvider extends FileSystemProvider {
    @Override
    public String getScheme() {
        return "file";
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        getFileSystem(uri);
        throw new FileSystemAlreadyExistsException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        if (!getPath(uri).toString().equals("/")) {
            throw new IllegalArgumentException("Path component should be '/'");
        }
        return HostFileSystem.INSTANCE;
    }

    @Override
    public Path getPath(URI uri) {
        return HostPath.parse(new File(uri).getPath());
    }

    /** The streams of {@code Files} are built on this channel, and must survive an interrupt. */
    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial)
            throws IOException {
        return new HostChannel(open(path, options, initial), null, false);
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... initial)
            throws IOException {
        return new HostChannel(open(path, options, initial), null, true);
    }

    private static OpenFile open(Path path, Set<? extends OpenOption> options, FileAttribute<?>[] initial)
            throws IOException {
        OpenFile file = null;
        try {
            file = OpenFile.open(HostPath.textOf(path), modeOf(options), PermissionBits.of(initial));
            if (options.contains(StandardOpenOption.DELETE_ON_CLOSE)) {
                HostFiles.remove(file.path);
            }
            return file;
        } catch (HostException e) {
            if (file != null) {
                file.close();
            }
            throw Failures.of(e, path);
        }
    }

    private static int modeOf(Set<? extends OpenOption> options) {
        int mode = 0;
        for (OpenOption option : options) {
            mode |= flagsOf(Objects.requireNonNull(option));
        }
        if ((mode & OpenFile.APPEND) != 0 && (mode & (OpenFile.READ | OpenFile.TRUNCATE)) != 0) {
            String pair = (mode & OpenFile.READ) != 0 ? "READ + APPEND" : "APPEND + TRUNCATE_EXISTING";
            throw new IllegalArgumentException(pair + " not allowed");
        }
        return (mode & OpenFile.WRITE) != 0 ? mode : mode & OpenFile.NO_FOLLOW | OpenFile.READ;
    }

    private static int flagsOf(OpenOption option) {
        if (option instanceof StandardOpenOption standard) {
            return switch (standard) {
                case READ -> OpenFile.READ;
                case WRITE -> OpenFile.WRITE;
                case APPEND -> OpenFile.WRITE | OpenFile.APPEND;
                case TRUNCATE_EXISTING -> OpenFile.TRUNCATE;
                case CREATE -> OpenFile.CREATE;
                case CREATE_NEW -> OpenFile.CREATE | OpenFile.EXCLUSIVE;
                case SYNC, DSYNC -> OpenFile.SYNC;
                case DELETE_ON_CLOSE -> OpenFile.NO_FOLLOW;
                case SPARSE -> 0;
            };
        }
        if (option != LinkOption.NOFOLLOW_LINKS) {
            throw new UnsupportedOperationException(option + " not supported");
        }
        return OpenFile.NO_FOLLOW;
    }

    @Override
    public java.nio.channels.AsynchronousFileChannel newAsynchronousFileChannel(
            Path path, Set<? extends OpenOption> options, ExecutorService executor, FileAttribute<?>... initial) {
        throw Unsupported.feature("asynchronous file channels");
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path directory, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        Objects.requireNonNull(filter);
        try {
            return new Listing(directory, HostFiles.list(HostPath.textOf(directory)), filter);
        } catch (HostException e) {
            boolean isFile = e.number == HostException.NOT_DIRECTORY;
            throw isFile ? new NotDirectoryException(directory.toString()) : Failures.of(e, directory);
        }
    }

    @Override
    public void createDirectory(Path directory, FileAttribute<?>... initial) throws IOException {
        try {
            HostFiles.createDirectory(HostPath.textOf(directory), PermissionBits.of(initial));
        } catch (HostException e) {
            throw Failures.of(e, directory);
        }
    }

    @Override
    public void createSymbolicLink(Path link, Path target, FileAttribute<?>... initial) throws IOException {
        if (initial.length > 0) {
            throw new UnsupportedOperationException("a symbolic link takes no initial attributes");
        }
        try {
            HostFiles.symbolicLink(HostPath.textOf(link), HostPath.textOf(target));
        } catch (HostException e) {
            throw Failures.of(e, link);
        }
    }

    @Override
    public void createLink(Path link, Path existing) throws IOException {
        try {
            HostFiles.link(HostPath.textOf(link), HostPath.textOf(existing));
        } catch (HostException e) {
            throw Failures.of(e, link, existing);
        }
    }

    @Override
    public Path readSymbolicLink(Path link) throws IOException {
        try {
            return new HostPath(HostFiles.readLink(HostPath.textOf(link)));
        } catch (HostException e) {
            throw e.number == HostException.INVALID ? new NotLinkException(link.toString()) : Failures.of(e, link);
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        try {
            HostFiles.remove(HostPath.textOf(path));
        } catch (HostException e) {
            boolean isFull = e.number == HostException.NOT_EMPTY || e.number == HostException.EXISTS;
            throw isFull ? new DirectoryNotEmptyException(path.toString()) : Failures.of(e, path);
        }
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) throws IOException {
        new Transfer(source, target, options).copy();
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        new Transfer(source, target, options).move();
    }

    @Override
    public boolean isSameFile(Path first, Path second) throws IOException {
        return first.equals(Objects.requireNonNull(second))
                || second instanceof HostPath && status(first, true).isSameFile(status(second, true));
    }

    @Override
    public boolean isHidden(Path path) {
        Path name = (HostPath.textOf(path).isEmpty() ? path.toAbsolutePath() : path).getFileName();
        return name != null && name.toString().startsWith(".");
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        return new HostStore(path);
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        int access = 0;
        for (AccessMode mode : modes) {
            access |= Objects.requireNonNull(mode) == AccessMode.READ ? HostFiles.READABLE
                    : mode == AccessMode.WRITE ? HostFiles.WRITABLE : HostFiles.EXECUTABLE;
        }
        try {
            HostFiles.checkAccess(HostPath.textOf(path), access);
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    static void requirePermissions() {
        if (!HostFiles.hasPermissions()) {
            throw Unsupported.feature("the permissions and owners of files on this WASI engine");
        }
    }

    static FileStatus status(Path path, boolean followsLink) throws IOException {
        try {
            return HostFiles.status(HostPath.textOf(path), followsLink);
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        if (type == DosFileAttributeView.class) {
            return type.cast(new FlagsView(path, options));
        }
        if (type == PosixFileAttributeView.class || type == FileOwnerAttributeView.class) {
            String name = type == PosixFileAttributeView.class ? "posix" : "owner";
            return HostFiles.hasPermissions() ? type.cast(new PosixView(name, path, options)) : null;
        }
        boolean isBasic = Objects.requireNonNull(type) == BasicFileAttributeView.class;
        return isBasic ? type.cast(new AttributeView(path, options)) : null;
    }

    @Override
    @SuppressWarnings("unchecked")
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        if (type == DosFileAttributes.class) {
            return (A) new FlagsView(path, options).readAttributes();
        }
        if (type == PosixFileAttributes.class) {
            requirePermissions();
            return (A) new PosixView("posix", path, options).readAttributes();
        }
        if (Objects.requireNonNull(type) != BasicFileAttributes.class) {
            throw Unsupported.feature("this kind of file attributes");
        }
        return (A) new AttributeView(path, options).readAttributes();
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String names, LinkOption... options) throws IOException {
        return new NamedAttributes(path, names, options).read();
    }

    @Override
    public void setAttribute(Path path, String name, Object value, LinkOption... options) throws IOException {
        new NamedAttributes(path, name, options).set(value);
    }
}
