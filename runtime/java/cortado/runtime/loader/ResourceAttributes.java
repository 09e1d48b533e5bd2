package cortado.runtime.loader;

import java.nio.file.ClosedFileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;

/** What a {@link ResourcePath} leads to. Its times are the epoch, which stands for a file system that keeps none. */
final class ResourceAttributes implements BasicFileAttributes {
    private final int place;

    /** As {@link ResourceIndex} has it, and empty for the root. */
    private final String path;

    private ResourceAttributes(int place, String path) {
        this.place = place;
        this.path = path;
    }

    static ResourceAttributes of(Path file) throws NoSuchFileException {
        ResourcePath own = ResourcePath.of(file);
        if (!own.system.isOpen()) {
            throw new ClosedFileSystemException();
        }
        String name = own.resourceName();
        String path = name.isEmpty() ? name : ResourceIndex.find(own.system.place, name);
        if (path == null) {
            throw new NoSuchFileException(file.toString());
        }
        return new ResourceAttributes(own.system.place, path);
    }

    byte[] contents() {
        return Resources.findIn(place, path).contents();
    }

    /** The names in this folder. */
    List<String> children() {
        List<String> names = new ArrayList<>();
        for (String other : ResourceIndex.paths(place)) {
            if (other.length() > path.length() && other.startsWith(path)) {
                String name = Resources.withoutSlash(other.substring(path.length()));
                if (name.indexOf('/') < 0) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    @Override
    public boolean isDirectory() {
        return path.isEmpty() || path.endsWith("/");
    }

    @Override
    public boolean isRegularFile() {
        return !isDirectory();
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public long size() {
        return isDirectory() ? 0 : Resources.findIn(place, path).size;
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(0);
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public Object fileKey() {
        return null;
    }

    static final class View implements BasicFileAttributeView {
        private final Path file;

        View(Path file) {
            this.file = file;
        }

        @Override
        public String name() {
            return "basic";
        }

        @Override
        public BasicFileAttributes readAttributes() throws NoSuchFileException {
            return of(file);
        }

        @Override
        public void setTimes(FileTime modified, FileTime accessed, FileTime created) {
            throw new ReadOnlyFileSystemException();
        }
    }
}
