package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.OpenFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** One copy or move of a file, a link or an empty directory. */
final class Transfer {
    private static final int PIECE = 64 * 1024;

    private final Path source;
    private final Path target;
    private boolean replaces;
    private boolean isAtomic;
    private boolean keepsAttributes;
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
            keepsAttributes |= option == StandardCopyOption.COPY_ATTRIBUTES;
            followsLink &= option != LinkOption.NOFOLLOW_LINKS;
        }
    }

    void copy() throws IOException {
        if (isAtomic) {
            throw new UnsupportedOperationException("Unsupported copy option: " + StandardCopyOption.ATOMIC_MOVE);
        }
        FileStatus status = HostProvider.status(source, followsLink);
        checkCanDuplicate(status);
        if (clearTarget(status)) {
            duplicate(status);
        }
    }

    void move() throws IOException {
        if (keepsAttributes) {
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
        keepsAttributes = true;
        checkCanDuplicate(status);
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

    /** Comes before a target is deleted to make room. */
    private void checkCanDuplicate(FileStatus status) throws IOException {
        if (status.isDevice()) {
            throw new FileSystemException(source.toString(), null, "cortado does not support copying a device");
        }
        if (!status.isLink()) {
            HostFiles.checkCanCreateWith(status.permissions());
        }
        if (status.isRegular()) {
            source.getFileSystem().provider().checkAccess(source, AccessMode.READ);
        }
    }

    /** The copy is never more widely accessible than the source, not even while it is written. */
    private void duplicate(FileStatus status) throws IOException {
        String path = HostPath.textOf(target);
        try {
            if (status.isLink()) {
                Files.createSymbolicLink(target, Files.readSymbolicLink(source));
            } else if (status.isDirectory()) {
                HostFiles.createDirectory(path, status.permissions());
            } else {
                copyContents(path, status.permissions());
            }
            if (keepsAttributes) {
                copyAttributes(path, status);
            }
        } catch (HostException e) {
            throw Failures.of(e, target);
        }
    }

    /** Reads to the end, since the size of a pipe or of a file in /proc says nothing. Leaves no partial copy. */
    private void copyContents(String path, int permissions) throws IOException, HostException {
        try (SeekableByteChannel from = Files.newByteChannel(source)) {
            int flags = OpenFile.WRITE | OpenFile.CREATE | OpenFile.EXCLUSIVE;
            OpenFile created = OpenFile.open(path, flags, permissions);
            try (HostChannel to = new HostChannel(created, null, false)) {
                for (ByteBuffer piece = ByteBuffer.allocate(PIECE); from.read(piece.clear()) >= 0; ) {
                    to.write(piece.flip());
                }
            } catch (IOException e) {
                HostFiles.remove(path);
                throw e;
            }
        }
    }

    private static void copyAttributes(String path, FileStatus status) throws HostException {
        if (HostFiles.hasPermissions() && tryToSetOwner(path, status) && !status.isLink()) {
            HostFiles.setPermissions(path, status.permissions());
        }
        HostFiles.setTimes(path, false, status.accessed, status.modified);
    }

    /** Only the administrator may give a file away. As on HotSpot, anybody else keeps the copy, and its umask. */
    private static boolean tryToSetOwner(String path, FileStatus status) {
        try {
            HostFiles.setOwner(path, false, status.user, status.group);
            return true;
        } catch (HostException notPermitted) {
            return false;
        }
    }
}
