package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;

/** One copy or move of a file, a link or an empty directory. */
final class Transfer {
    private final Path source;
    private final Path target;
    private boolean replaces;
    private boolean isAtomic;
    private boolean keepsTimes;
    private boolean followsLink = true;

    Transfer(Path source, Path target, CopyOption[] options) {
        this.source = source;
        this.target = target;
        for (CopyOption option : options) {
            if (!(Objects.requireNonNull(option) instanceof StandardCopyOption || option instanceof LinkOption)) {
                throw new UnsupportedOperationException("Unsupported option: " + option);
            }
            replaces |= option == StandardCopyOption.REPLACE_EXISTING;
            isAtomic |= option == StandardCopyOption.ATOMIC_MOVE;
            keepsTimes |= option == StandardCopyOption.COPY_ATTRIBUTES;
            followsLink &= option != LinkOption.NOFOLLOW_LINKS;
        }
    }

    void copy() throws IOException {
        if (isAtomic) {
            throw new UnsupportedOperationException("Unsupported copy option: " + StandardCopyOption.ATOMIC_MOVE);
        }
        FileStatus status = HostProvider.status(source, followsLink);
        if (clearTarget(status)) {
            duplicate(status);
        }
    }

    void move() throws IOException {
        if (keepsTimes) {
            throw new UnsupportedOperationException("Unsupported option: " + StandardCopyOption.COPY_ATTRIBUTES);
        }
        FileStatus status = isAtomic ? null : HostProvider.status(source, false);
        try {
            if (isAtomic || clearTarget(status)) {
                HostFiles.rename(HostPath.textOf(source), HostPath.textOf(target));
            }
        } catch (HostException e) {
            if (e.number != HostException.CROSS_DEVICE) {
                throw Failures.of(e, source, target);
            }
            if (isAtomic) {
                throw new AtomicMoveNotSupportedException(source.toString(), target.toString(), e.getMessage());
            }
            moveByCopying(status);
        }
    }

    private void moveByCopying(FileStatus status) throws IOException {
        keepsTimes = true;
        duplicate(status);
        try {
            Files.delete(source);
        } catch (IOException e) {
            Files.delete(target);
            throw e;
        }
    }

    /** Says whether there is anything left to do. */
    private boolean clearTarget(FileStatus status) throws IOException {
        FileStatus existing = HostFiles.find(HostPath.textOf(target), false);
        if (existing == null || existing.isSameFile(status)) {
            return existing == null;
        }
        if (!replaces) {
            throw new FileAlreadyExistsException(target.toString());
        }
        Files.delete(target);
        return true;
    }

    private void duplicate(FileStatus status) throws IOException {
        if (status.isLink()) {
            Files.createSymbolicLink(target, Files.readSymbolicLink(source));
            return;
        }
        try {
            if (status.isDirectory()) {
                HostFiles.createDirectory(HostPath.textOf(target));
            } else {
                copyContents();
            }
            if (keepsTimes) {
                HostFiles.setTimes(HostPath.textOf(target), true, status.accessed, status.modified);
            }
        } catch (HostException e) {
            throw Failures.of(e, target);
        }
    }

    private void copyContents() throws IOException {
        try (FileChannel from = FileChannel.open(source);
                FileChannel to = FileChannel.open(target, StandardOpenOption.WRITE, StandardOpenOption.CREATE_NEW)) {
            from.transferTo(0, Long.MAX_VALUE, to);
        }
    }
}
