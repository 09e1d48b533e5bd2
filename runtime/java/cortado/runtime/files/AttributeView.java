package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.concurrent.TimeUnit;

/** The basic attributes of a file, which are all that WASI knows. */
class AttributeView implements BasicFileAttributeView {
    static final String NAME = "basic";

    final Path path;
    private final boolean followsLink;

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

    @Override
    public void setTimes(FileTime modified, FileTime accessed, FileTime created) throws IOException {
        try {
            HostFiles.setTimes(HostPath.textOf(path), followsLink, nanos(accessed), nanos(modified));
        } catch (HostException e) {
            throw Failures.of(e, path);
        }
    }

    /** WASI's times have no sign. */
    private static long nanos(FileTime time) {
        return time == null ? HostFiles.UNCHANGED : Math.max(0, time.to(TimeUnit.NANOSECONDS));
    }

    Map<String, Object> read(String request) throws IOException {
        String names = withoutView(request);
        BasicFileAttributes values = readAttributes();
        Map<String, Object> all = new HashMap<>();
        all.put("size", values.size());
        all.put("creationTime", values.creationTime());
        all.put("lastAccessTime", values.lastAccessTime());
        all.put("lastModifiedTime", values.lastModifiedTime());
        all.put("fileKey", values.fileKey());
        all.put("isDirectory", values.isDirectory());
        all.put("isRegularFile", values.isRegularFile());
        all.put("isSymbolicLink", values.isSymbolicLink());
        all.put("isOther", values.isOther());
        Map<String, Object> chosen = new HashMap<>();
        for (StringTokenizer each = new StringTokenizer(names, ","); each.hasMoreTokens(); ) {
            String name = each.nextToken();
            if (name.equals("*")) {
                chosen.putAll(all);
            } else if (all.containsKey(name)) {
                chosen.put(name, all.get(name));
            } else {
                throw new IllegalArgumentException("'" + name + "' not recognized");
            }
        }
        return Collections.unmodifiableMap(chosen);
    }

    void set(String request, Object value) throws IOException {
        String name = withoutView(request);
        switch (name) {
            case "lastModifiedTime" -> setTimes((FileTime) value, null, null);
            case "lastAccessTime" -> setTimes(null, (FileTime) value, null);
            case "creationTime" -> setTimes(null, null, (FileTime) value);
            default -> throw new IllegalArgumentException("'" + NAME + ":" + name + "' not recognized");
        }
    }

    private static String withoutView(String request) {
        int colon = request.indexOf(':');
        if (colon == 0 || colon == request.length() - 1) {
            throw new IllegalArgumentException(request);
        }
        if (colon > 0 && !request.startsWith(NAME + ":")) {
            throw new UnsupportedOperationException("View '" + request.substring(0, colon) + "' not available");
        }
        return request.substring(colon + 1);
    }

    static class Values implements BasicFileAttributes {
        private final FileStatus status;

        Values(FileStatus status) {
            this.status = status;
        }

        @Override
        public FileTime lastModifiedTime() {
            return FileTime.from(status.modified, TimeUnit.NANOSECONDS);
        }

        @Override
        public FileTime lastAccessTime() {
            return FileTime.from(status.accessed, TimeUnit.NANOSECONDS);
        }

        /** The interface suggests this for a system that does not record it. */
        @Override
        public FileTime creationTime() {
            return lastModifiedTime();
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
