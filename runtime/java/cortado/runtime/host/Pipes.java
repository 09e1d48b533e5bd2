package cortado.runtime.host;

/** Waits for the other end of a named pipe. In a program with threads, a patch lets the other threads run meanwhile. */
final class Pipes {
    private static final long RETRY_NANOS = 1_000_000;

    private Pipes() {}

    /** Opens a file of any kind, and returns its descriptor. */
    static int open(String path, int flags, int permissions) throws HostException {
        boolean isPolled = hasOtherThreads() && isPipe(path);
        for (int attempt = 0; ; attempt++) {
            Location at = HostFiles.locate(path, (flags & (OpenFile.NO_FOLLOW | OpenFile.EXCLUSIVE)) == 0);
            try {
                return FileHost.get().open(at, isPolled ? flags | OpenFile.NON_BLOCKING : flags, permissions);
            } catch (HostException e) {
                // This is how a pipe that has no reader yet refuses a writer.
                if (!isPolled || e.number != HostException.NO_DEVICE) {
                    throw e;
                }
            }
            pause(attempt);
        }
    }

    private static boolean isPipe(String path) {
        FileStatus status = HostFiles.hasPermissions() ? HostFiles.find(path, true) : null;
        return status != null && status.isPipe();
    }

    private static boolean hasOtherThreads() {
        return false;
    }

    /** Follows an attempt, counted from 0, that found a pipe not ready. This overwrites all of scratch memory. */
    static void pause(int attempt) {
        Host.sleep(RETRY_NANOS);
    }
}
