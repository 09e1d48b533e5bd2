package cortado.runtime.files;

import cortado.runtime.host.FileStatus;
import cortado.runtime.host.HostFiles;
import java.io.IOException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.UserPrincipal;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/** A request for attributes by name, such as {@code posix:size,permissions}. */
final class NamedAttributes {
    private final String view;
    private final String names;
    private final PosixView file;

    NamedAttributes(Path path, String request, LinkOption[] options) {
        int colon = request.indexOf(':');
        if (colon == 0 || colon == request.length() - 1) {
            throw new IllegalArgumentException(request);
        }
        view = colon < 0 ? AttributeView.NAME : request.substring(0, colon);
        names = request.substring(colon + 1);
        file = new PosixView(view, path, options);
        if (!HostFileSystem.INSTANCE.supportedFileAttributeViews().contains(view)) {
            throw new UnsupportedOperationException("View '" + view + "' not available");
        }
    }

    Map<String, Object> read() throws IOException {
        Map<String, Object> all = readAll();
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

    private Map<String, Object> readAll() throws IOException {
        FileStatus status = file.status();
        PosixView.PosixValues values = new PosixView.PosixValues(status);
        if (view.equals("owner")) {
            return Collections.singletonMap("owner", values.owner());
        }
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
        if (!view.equals(AttributeView.NAME)) {
            all.put("permissions", values.permissions());
            all.put("owner", values.owner());
            all.put("group", values.group());
        }
        if (view.equals("unix")) {
            all.put("mode", status.mode);
            all.put("ino", status.inode);
            all.put("dev", status.device);
            all.put("nlink", status.linkCount);
            all.put("uid", status.user);
            all.put("gid", status.group);
            all.put("ctime", AttributeView.toFileTime(status.changed));
        }
        return all;
    }

    void set(Object value) throws IOException {
        if (!readAll().containsKey(names)) {
            throw unrecognized();
        }
        switch (names) {
            case "lastModifiedTime" -> file.setTimes((FileTime) value, null, null);
            case "lastAccessTime" -> file.setTimes(null, (FileTime) value, null);
            case "creationTime" -> file.setTimes(null, null, (FileTime) value);
            case "permissions" -> file.setMode(PermissionBits.of((Set<?>) value));
            case "owner" -> file.setOwner((UserPrincipal) value);
            case "group" -> file.setGroup((GroupPrincipal) value);
            case "mode" -> file.setMode((Integer) value);
            case "uid" -> file.setIds((Integer) value, HostFiles.UNCHANGED);
            case "gid" -> file.setIds(HostFiles.UNCHANGED, (Integer) value);
            default -> throw unrecognized();
        }
    }

    private IllegalArgumentException unrecognized() {
        return new IllegalArgumentException("'" + view + ":" + names + "' not recognized");
    }
}
