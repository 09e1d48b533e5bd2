package cortado.runtime.files;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** The entries that a directory had when it was opened. */
final class Listing implements DirectoryStream<Path> {
    private final Path directory;
    private final Iterator<String> names;
    private final DirectoryStream.Filter<? super Path> accepted;
    private boolean isClosed;
    private boolean hasIterator;

    Listing(Path directory, List<String> names, DirectoryStream.Filter<? super Path> accepted) {
        this.directory = directory;
        this.names = names.iterator();
        this.accepted = accepted;
    }

    @Override
    public Iterator<Path> iterator() {
        if (isClosed || hasIterator) {
            throw new IllegalStateException(isClosed ? "Directory stream is closed" : "Iterator already obtained");
        }
        hasIterator = true;
        return new Entries();
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private final class Entries implements Iterator<Path> {
        private Path next;

        @Override
        public boolean hasNext() {
            try {
                while (next == null && !isClosed && names.hasNext()) {
                    Path entry = directory.resolve(new HostPath(names.next()));
                    next = accepted.accept(entry) ? entry : null;
                }
                return next != null;
            } catch (IOException e) {
                throw new DirectoryIteratorException(e);
            }
        }

        @Override
        public Path next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            Path entry = next;
            next = null;
            return entry;
        }
    }
}
