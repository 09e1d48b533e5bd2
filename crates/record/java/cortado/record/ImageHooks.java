package cortado.record;

import java.lang.reflect.Field;
import java.nio.file.Path;

/** Notes what the program asks of the JDK's image, apart from the reads that {@link FileHooks} sees. */
public final class ImageHooks {
    private static final String READER = "jdk/internal/module/SystemModuleFinders$SystemModuleReader";

    private ImageHooks() {}

    @Before(type = FileHooks.FILES, methods = "newDirectoryStream")
    public static void list(Path path) {
        if (FileHooks.schemeOf(path).equals("jrt")) {
            Log.note("jrt-list", FileHooks.fromRoot(path));
        }
    }

    /** The listing of a folder answers these for all its files. */
    @Before(type = FileHooks.FILES, methods = {
        "exists", "isDirectory", "isReadable", "isRegularFile", "notExists", "readAttributes",
    })
    public static void examine(Path path) {
        if (FileHooks.schemeOf(path).equals("jrt")) {
            list(path.toAbsolutePath().normalize().getParent());
        }
    }

    @Before(type = "jdk/internal/jrtfs/JrtFileSystemProvider", methods = {"getFileSystem", "getPath", "newFileSystem"})
    public static void openImage() {
        Log.note("jrt-list", "/");
    }

    /** {@code open} comes here too. */
    @Before(type = READER, methods = "read")
    public static void readFromModule(Object reader, String name) {
        if (name != null && isAskedByProgram()) {
            Log.note("jrt-read", folderOf(reader) + name);
        }
    }

    @Before(type = READER, methods = "find")
    public static void findInModule(Object reader, String name) {
        if (name != null && isAskedByProgram()) {
            Log.note("jrt-list", folderOf(reader) + name.substring(0, name.lastIndexOf('/') + 1));
        }
    }

    @Before(type = READER, methods = "list")
    public static void listModule(Object reader) {
        if (isAskedByProgram()) {
            Log.note("jrt-walk", folderOf(reader));
        }
    }

    /** The built-in class loaders use these readers for each class. */
    private static boolean isAskedByProgram() {
        return Log.isListening() && !Log.callSite().getClassName().startsWith("jdk.internal.loader.");
    }

    /** The recorder is part of {@code java.base}, so it may read a private field there. */
    private static String folderOf(Object reader) {
        Log.pause();
        try {
            Field module = reader.getClass().getDeclaredField("module");
            module.setAccessible(true);
            return "/modules/" + module.get(reader) + "/";
        } catch (ReflectiveOperationException changed) {
            throw new InternalError("the recorder does not know this JDK's module readers", changed);
        } finally {
            Log.resume();
        }
    }
}
