package cortado.runtime.files;

import cortado.runtime.Unsupported;
import cortado.runtime.host.DiskSpace;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileStoreAttributeView;
import java.util.Objects;

/** The file system that holds a file. The host tells its sizes, but not how it is mounted. */
final class HostStore extends FileStore {
    private final Path file;
    private final long device;

    HostStore(Path file) throws IOException {
        this.file = file;
        device = HostProvider.status(file, true).device;
    }

    @Override
    public String name() {
        throw Unsupported.feature("the name of a file store");
    }

    @Override
    public String type() {
        throw Unsupported.feature("the type of a file store");
    }

    @Override
    public boolean isReadOnly() {
        try {
            HostFiles.checkAccess(HostPath.textOf(file), HostFiles.WRITABLE);
            return false;
        } catch (HostException e) {
            return e.number == HostException.READ_ONLY;
        }
    }

    private DiskSpace space() throws IOException {
        try {
            return HostFiles.space(HostPath.textOf(file));
        } catch (HostException e) {
            throw Failures.of(e, file);
        }
    }

    @Override
    public long getTotalSpace() throws IOException {
        return space().total;
    }

    @Override
    public long getUsableSpace() throws IOException {
        return space().usable;
    }

    @Override
    public long getUnallocatedSpace() throws IOException {
        return space().free;
    }

    @Override
    public long getBlockSize() throws IOException {
        return space().blockSize;
    }

    @Override
    public boolean supportsFileAttributeView(Class<? extends FileAttributeView> type) {
        return file.getFileSystem().provider().getFileAttributeView(file, type) != null;
    }

    @Override
    public boolean supportsFileAttributeView(String name) {
        return file.getFileSystem().supportedFileAttributeViews().contains(name);
    }

    /** The JDK defines no such view. */
    @Override
    public <V extends FileStoreAttributeView> V getFileStoreAttributeView(Class<V> type) {
        Objects.requireNonNull(type);
        return null;
    }

    @Override
    public Object getAttribute(String name) throws IOException {
        return switch (name) {
            case "totalSpace" -> getTotalSpace();
            case "usableSpace" -> getUsableSpace();
            case "unallocatedSpace" -> getUnallocatedSpace();
            default -> throw new UnsupportedOperationException("'" + name + "' not recognized");
        };
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof HostStore store && device == store.device;
    }

    @Override
    public int hashCode() {
        return Long.hashCode(device);
    }

    @Override
    public String toString() {
        return "the file store of " + file;
    }
}
