package cortado.runtime.prefs;

import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.host.OpenFile;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.prefs.BackingStoreException;

/** The record locks with which processes, JVMs among them, take turns at a tree of preferences. */
final class LockFiles {
    // The error numbers of Linux, which the JDK's code expects.
    private static final int NO_ENTRY = 2;
    private static final int INPUT_OUTPUT = 5;
    private static final int AGAIN = 11;
    private static final int ACCESS = 13;

    /** By descriptor. */
    private static final Map<Integer, OpenFile> HELD = new ConcurrentHashMap<>();

    private LockFiles() {}

    /** Returns a handle and an error number, one of which is 0. Throws if no later attempt could succeed. */
    static int[] lock(String path, int permissions, boolean isShared) throws BackingStoreException {
        try {
            int flags = isShared ? OpenFile.READ : OpenFile.WRITE | OpenFile.CREATE;
            OpenFile file = OpenFile.open(path, flags, HostFiles.hasPermissions() ? permissions : HostFiles.DEFAULT);
            return tryLock(file, isShared) ? new int[] {file.descriptor, 0} : new int[] {0, AGAIN};
        } catch (HostException e) {
            if (e.number == HostException.NOT_REACHABLE) {
                throw new BackingStoreException(path + " (" + e.getMessage() + ")");
            }
            return new int[] {0, numberOf(e)};
        } catch (IOException e) {
            throw new BackingStoreException(e.getMessage());
        }
    }

    private static boolean tryLock(OpenFile file, boolean isShared) throws IOException {
        boolean isLocked = false;
        try {
            isLocked = file.lock(isShared ? OpenFile.SHARED_LOCK : OpenFile.EXCLUSIVE_LOCK, 0, Long.MAX_VALUE);
            return isLocked;
        } finally {
            if (isLocked) {
                HELD.put(file.descriptor, file);
            } else {
                file.close();
            }
        }
    }

    /** Returns an error number, or 0. Closing a file releases its locks. */
    static int unlock(int handle) {
        try {
            HELD.remove(handle).close();
            return 0;
        } catch (IOException e) {
            return INPUT_OUTPUT;
        }
    }

    static int numberOf(HostException error) {
        return switch (error.number) {
            case HostException.NO_ENTRY -> NO_ENTRY;
            case HostException.ACCESS -> ACCESS;
            default -> INPUT_OUTPUT;
        };
    }
}
