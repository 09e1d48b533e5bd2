package cortado.runtime.files;

import cortado.runtime.Release;
import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.Timestamp;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;

/** The basic attributes of a file. */
class AttributeView implements BasicFileAttributeView {
    static final String NAME = "basic";

    final Path path;
    final boolean followsLink;

    AttributeView(Path path, LinkOption[] options) {
        this.path = path;
        followsLink = HostPath.follows(options);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public BasicFileAttributes readAttributes() throws IOException {
        return new Values(status());
    }

    final FileStatus status() throws IOException {
        return HostProvider.status(path, followsLink);
    }

    /** As on Linux, the creation time cannot be set. */
    @Override
    public void setTimes(FileTime modified, FileTime accessed, FileTime created) throws IOException {
        try {
            HostFiles.setTimes(HostPath.textOf(path), followsLink, toTimestamp(accessed), toTimestamp(modified));
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    private static Timestamp toTimestamp(FileTime time) {
        if (time == null) {
            return null;
        }
        long nanos = time.to(TimeUnit.NANOSECONDS);
        boolean isSaturated = nanos == Long.MIN_VALUE || nanos == Long.MAX_VALUE;
        return isSaturated ? Timestamp.ofMillis(time.toMillis()) : new Timestamp(0, nanos);
    }

    static FileTime toFileTime(Timestamp time) {
        return time.fitsInNanos()
                ? FileTime.from(time.toNanos(), TimeUnit.NANOSECONDS)
                : FileTime.fromMillis(time.toMillis());
    }

    static class Values implements BasicFileAttributes {
        final FileStatus status;

        Values(FileStatus status) {
            this.status = status;
        }

        @Override
        public FileTime lastModifiedTime() {
            return toFileTime(status.modified);
        }

        @Override
        public FileTime lastAccessTime() {
            return toFileTime(status.accessed);
        }

        /** On Linux, JDK 17 gives the time of the last change. */
        @Override
        public FileTime creationTime() {
            return toFileTime(Release.feature() < 21 ? status.modified : status.created);
        }

        @Override
        public boolean isRegularFile() {
            return status.isRegular();
        }

        @Override
        public boolean isDirectory() {
            return status.isDirectory();
        }

        @Override
        public boolean isSymbolicLink() {
            return status.isLink();
        }

        @Override
        public boolean isOther() {
            return !isRegularFile() && !isDirectory() && !isSymbolicLink();
        }

        @Override
        public long size() {
            return status.size;
        }

        @Override
        public Object fileKey() {
            return "(dev=" + Long.toHexString(status.device) + ",ino=" + status.inode + ")";
        }
    }
}
