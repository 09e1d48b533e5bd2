package cortado.runtime.host;

import cortado.runtime.link.Import;

/** The functions of WASI preview 1 that the runtime uses. The JavaScript loader has them too. Most give an errno. */
final class Wasi {
    private static final String MODULE = "wasi_snapshot_preview1";

    private Wasi() {}

    @Import(module = MODULE, name = "fd_write")
    static native int write(int descriptor, int vectors, int vectorCount, int writtenAddress);

    @Import(module = MODULE, name = "fd_read")
    static native int read(int descriptor, int vectors, int vectorCount, int readAddress);

    @Import(module = MODULE, name = "args_sizes_get")
    static native int argumentSizes(int countAddress, int sizeAddress);

    @Import(module = MODULE, name = "args_get")
    static native int arguments(int pointers, int buffer);

    @Import(module = MODULE, name = "environ_sizes_get")
    static native int environmentSizes(int countAddress, int sizeAddress);

    @Import(module = MODULE, name = "environ_get")
    static native int environment(int pointers, int buffer);

    @Import(module = MODULE, name = "clock_time_get")
    static native int time(int clock, long precision, int timeAddress);

    @Import(module = MODULE, name = "random_get")
    static native int random(int buffer, int length);

    @Import(module = MODULE, name = "poll_oneoff")
    static native int poll(int subscriptions, int events, int count, int eventCountAddress);

    @Import(module = MODULE, name = "proc_exit")
    static native void exit(int status);
}
