package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The functions of WASI preview 1 on files. Each gives an errno. A path is an address and a length. */
final class WasiFiles {
    private static final String MODULE = "wasi_snapshot_preview1";

    private WasiFiles() {}

    @Import(module = MODULE, name = "fd_prestat_get")
    static native int describePreopened(int descriptor, int result);

    @Import(module = MODULE, name = "fd_prestat_dir_name")
    static native int namePreopened(int descriptor, int buffer, int length);

    @Import(module = MODULE, name = "fd_advise")
    static native int advise(int descriptor, long offset, long length, int advice);

    @Import(module = MODULE, name = "path_open")
    static native int open(
            int folder, int lookup, int path, int length, int how, long rights, long inherited, int flags, int result);

    @Import(module = MODULE, name = "fd_close")
    static native int close(int descriptor);

    @Import(module = MODULE, name = "fd_pread")
    static native int readAt(int descriptor, int vectors, int vectorCount, long position, int result);

    @Import(module = MODULE, name = "fd_pwrite")
    static native int writeAt(int descriptor, int vectors, int vectorCount, long position, int result);

    @Import(module = MODULE, name = "fd_filestat_get")
    static native int status(int descriptor, int result);

    @Import(module = MODULE, name = "fd_filestat_set_size")
    static native int setSize(int descriptor, long size);

    @Import(module = MODULE, name = "fd_sync")
    static native int sync(int descriptor);

    @Import(module = MODULE, name = "fd_readdir")
    static native int readDirectory(int descriptor, int buffer, int length, long cookie, int result);

    @Import(module = MODULE, name = "path_filestat_get")
    static native int status(int folder, int lookup, int path, int length, int result);

    @Import(module = MODULE, name = "path_filestat_set_times")
    static native int setTimes(int folder, int lookup, int path, int length, long accessed, long modified, int which);

    @Import(module = MODULE, name = "path_create_directory")
    static native int createDirectory(int folder, int path, int length);

    @Import(module = MODULE, name = "path_remove_directory")
    static native int removeDirectory(int folder, int path, int length);

    @Import(module = MODULE, name = "path_unlink_file")
    static native int unlink(int folder, int path, int length);

    @Import(module = MODULE, name = "path_rename")
    static native int rename(int folder, int path, int length, int newFolder, int newPath, int newLength);

    @Import(module = MODULE, name = "path_link")
    static native int link(int folder, int lookup, int path, int length, int newFolder, int newPath, int newLength);

    @Import(module = MODULE, name = "path_symlink")
    static native int symbolicLink(int target, int targetLength, int folder, int path, int length);

    @Import(module = MODULE, name = "path_readlink")
    static native int readLink(int folder, int path, int length, int buffer, int capacity, int result);
}
