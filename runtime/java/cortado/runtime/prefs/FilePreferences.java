package cortado.runtime.prefs;

import cortado.runtime.Target;
import cortado.runtime.host.Environment;
import cortado.runtime.host.HostException;
import cortado.runtime.host.HostFiles;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.io.File;
import java.util.prefs.AbstractPreferences;
import java.util.prefs.BackingStoreException;

/** The natives of the JDK's preferences in files, and what keeps a host from losing changes without a word. */
@Patch("java/util/prefs/FileSystemPreferences")
abstract class FilePreferences extends AbstractPreferences {
    @Alias
    private static File userLockFile;

    @Alias
    private static File userRootModFile;

    @Alias
    private static long userRootModTime;

    private static boolean hasWarnedOfMemory;

    /** Not linked, but Java needs it. */
    private FilePreferences() {
        super(null, null);
    }

    @Redirect("java/lang/System")
    static void loadLibrary(String name) {}

    /** Two files have the user's name, which a JVM knows even if no environment variable tells it. */
    @Replace
    private static void setupUserRoot() {
        openUserRoot();
        File folder = userLockFile.getParentFile();
        String owner = userLockFile.getName().endsWith(".?") ? ownerOf(folder) : null;
        if (owner != null) {
            File stamp = new File(folder, ".userRootModFile." + owner);
            if (stamp.exists() || !userRootModFile.renameTo(stamp)) {
                userRootModFile.delete();
            }
            userLockFile = new File(folder, ".user.lock." + owner);
            userRootModFile = stamp;
            userRootModTime = stamp.lastModified();
        }
    }

    @Original("setupUserRoot")
    private static native void openUserRoot();

    /** Null if the host does not tell. */
    private static String ownerOf(File folder) {
        try {
            int user = HostFiles.status(folder.getPath(), true).user;
            return HostFiles.hasPermissions() ? HostFiles.accountName(false, user) : null;
        } catch (HostException unknown) {
            return null;
        }
    }

    /** If this folder is missing, the JDK makes one under {@code java.home}, where a module has no folder. */
    @Replace
    private static void setupSystemRoot() {
        File folder = new File(System.getProperty("java.util.prefs.systemRoot", "/etc/.java"), ".systemPrefs");
        if (folder.mkdirs()) {
            chmod(folder.getPath(), 0755);
        }
        openSystemRoot();
    }

    @Original("setupSystemRoot")
    private static native void openSystemRoot();

    @Replace
    private static int[] lockFile0(String path, int permissions, boolean isShared) throws BackingStoreException {
        return LockFiles.lock(path, permissions, isShared);
    }

    @Replace
    private static int unlockFile0(int handle) {
        return LockFiles.unlock(handle);
    }

    @Replace
    private static int chmod(String path, int permissions) {
        try {
            if (HostFiles.hasPermissions()) {
                HostFiles.setPermissions(path, permissions);
            }
            return 0;
        } catch (HostException e) {
            return LockFiles.numberOf(e);
        }
    }

    @Override
    public void put(String key, String value) {
        super.put(key, value);
        secureChange();
    }

    @Override
    public void remove(String key) {
        super.remove(key);
        secureChange();
    }

    /** The JDK saves changes at exit, which a module with exports may never come to. */
    private void secureChange() {
        if (!hasWarnedOfMemory && Environment.hasVolatileFiles()) {
            hasWarnedOfMemory = true;
            warn("Preferences last only as long as this instance; to keep them, pass load() the option `files`.");
        }
        try {
            // A node's own lock comes after those that flushing takes.
            if (Target.hasExports && !Thread.holdsLock(lock)) {
                flush();
            }
        } catch (BackingStoreException e) {
            warn("Couldn't flush prefs: " + e);
        }
    }

    @Override
    public void clear() throws BackingStoreException {
        super.clear();
        secureChange();
    }

    private static void warn(String message) {
        getLogger().warning(message);
    }

    @Alias
    private static native Logger getLogger();

    @Patch("sun/util/logging/PlatformLogger")
    static final class Logger {
        @Alias
        native void warning(String message);
    }
}
