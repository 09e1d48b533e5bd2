package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The functions of {@code wasi:filesystem} that the runtime uses. */
final class WasiFilesystem {
    private static final String TYPES = "wasi:filesystem/types" + Canonical.WASI;
    private static final String METHOD = "[method]descriptor.";

    private WasiFilesystem() {}

    @Import(module = "wasi:filesystem/preopens" + Canonical.WASI, name = "get-directories")
    static native void preopened(int result);

    @Import(module = TYPES, name = METHOD + "open-at")
    static native void open(int folder, int follows, int path, int length, int openFlags, int access, int result);

    @Import(module = TYPES, name = "[resource-drop]descriptor")
    static native void drop(int file);

    @Import(module = TYPES, name = METHOD + "read")
    static native void read(int file, long length, long position, int result);

    @Import(module = TYPES, name = METHOD + "write")
    static native void write(int file, int address, int length, long position, int result);

    @Import(module = TYPES, name = METHOD + "append-via-stream")
    static native void append(int file, int result);

    @Import(module = TYPES, name = "filesystem-error-code")
    static native void errorCode(int error, int result);

    @Import(module = TYPES, name = METHOD + "stat")
    static native void status(int file, int result);

    @Import(module = TYPES, name = METHOD + "stat-at")
    static native void status(int folder, int follows, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "metadata-hash")
    static native void identity(int file, int result);

    @Import(module = TYPES, name = METHOD + "metadata-hash-at")
    static native void identity(int folder, int follows, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "set-size")
    static native void setSize(int file, long size, int result);

    @Import(module = TYPES, name = METHOD + "sync")
    static native void sync(int file, int result);

    @Import(module = TYPES, name = METHOD + "set-times-at")
    static native void setTimes(
            int folder, int follows, int path, int length,
            int accessedCase, long accessedSeconds, int accessedNanos,
            int modifiedCase, long modifiedSeconds, int modifiedNanos, int result);

    @Import(module = TYPES, name = METHOD + "read-directory")
    static native void list(int directory, int result);

    @Import(module = TYPES, name = "[method]directory-entry-stream.read-directory-entry")
    static native void nextEntry(int listing, int result);

    @Import(module = TYPES, name = "[resource-drop]directory-entry-stream")
    static native void dropListing(int listing);

    @Import(module = TYPES, name = METHOD + "create-directory-at")
    static native void createDirectory(int folder, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "remove-directory-at")
    static native void removeDirectory(int folder, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "unlink-file-at")
    static native void unlink(int folder, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "rename-at")
    static native void rename(int folder, int path, int length, int newFolder, int newPath, int newLength, int result);

    @Import(module = TYPES, name = METHOD + "link-at")
    static native void link(
            int folder, int follows, int path, int length, int newFolder, int newPath, int newLength, int result);

    @Import(module = TYPES, name = METHOD + "symlink-at")
    static native void symbolicLink(int folder, int target, int targetLength, int path, int length, int result);

    @Import(module = TYPES, name = METHOD + "readlink-at")
    static native void readLink(int folder, int path, int length, int result);
}
