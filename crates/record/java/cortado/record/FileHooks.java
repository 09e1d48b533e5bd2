package cortado.record;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Notes the files of the class path and of the JDK that the program reads through a URL, an archive or a path. */
public final class FileHooks {
    static final String FILES = "java/nio/file/Files";

    /** The canonical paths of the JARs and folders, which is how the URLs of resources spell them. */
    private static String[] classPath;

    private static String javaHome;
    private static String workingFolder;

    private FileHooks() {}

    static void start() throws IOException {
        classPath = System.getProperty("java.class.path").split(File.pathSeparator);
        for (int index = 0; index < classPath.length; index++) {
            classPath[index] = new File(classPath[index]).getCanonicalPath();
        }
        javaHome = System.getProperty("java.home");
        workingFolder = new File("").getCanonicalPath();
    }

    @Before(type = "java/net/URL", methods = "openConnection")
    public static void connect(URL url) {
        String path = Log.isListening() ? decode(url.getPath()) : null;
        if (path == null) {
            return;
        }
        switch (url.getProtocol()) {
            case "file" -> noteInFolders(new File(path).getPath());
            case "jar" -> connectToJar(path);
            case "http", "https" -> Log.note("feature", "http-urls");
            case "jrt" -> Log.note("jrt-read", path);
            default -> {}
        }
    }

    private static void connectToJar(String path) {
        int end = path.indexOf("!/");
        boolean isLocal = path.startsWith("file:") && end >= 0;
        if (isLocal && isOnClassPath(new File(path.substring("file:".length(), end)).getPath())) {
            Log.note("resource", path.substring(end + "!/".length()));
        } else {
            Log.note("feature", "jar-urls");
        }
    }

    /** Null if the escapes are malformed. */
    private static String decode(String path) {
        try {
            return path == null ? null : URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    /** A {@code JarFile} passes on the entry for this version of Java, whose name the program does not use. */
    @Before(type = "java/util/zip/ZipFile", methods = "getInputStream")
    public static void readFromZip(ZipFile zip, ZipEntry entry) {
        if (!(zip instanceof JarFile)) {
            noteEntry(zip, entry);
        }
    }

    @Before(type = "java/util/jar/JarFile", methods = "getInputStream")
    public static void readFromJar(JarFile jar, ZipEntry entry) {
        noteEntry(jar, entry);
    }

    private static void noteEntry(ZipFile zip, ZipEntry entry) {
        if (entry != null && Log.isListening() && isOnClassPath(zip.getName())) {
            Log.note("resource", entry.getName());
        }
    }

    /** A module knows only the sizes of the resources that it holds. An entry does not tell which JAR it is from. */
    @Before(type = "java/util/zip/ZipEntry", methods = "getSize")
    public static void measure(ZipEntry entry) {
        if (entry instanceof JarEntry && Log.isListening() && !Callers.isJdk(Log.callSite().getDeclaringClass())) {
            Log.note("resource", entry.getName());
        }
    }

    @Before(type = "java/io/FileInputStream", methods = "open")
    public static void open(Object stream, String path) {
        if (Log.isListening()) {
            noteFile(path);
        }
    }

    @Before(type = "java/io/RandomAccessFile", methods = "open")
    public static void openForSeeking(Object file, String path) {
        open(file, path);
    }

    /** The hooks are on {@code Files}, since a program may load a second copy of the provider of {@code jrt:}. */
    @Before(type = FILES, methods = {"copy", "newByteChannel", "newInputStream"})
    public static void read(Path path) {
        switch (schemeOf(path)) {
            case "file" -> noteFile(path.normalize().toString());
            case "jar" -> noteInArchive(path);
            case "jrt" -> Log.note("jrt-read", fromRoot(path));
            default -> {}
        }
    }

    @Before(type = "java/nio/channels/FileChannel", methods = "open")
    public static void openChannel(Path path) {
        read(path);
    }

    @Before(type = FILES, methods = "size")
    public static void measure(Path path) {
        if (!schemeOf(path).equals("jrt")) {
            read(path);
        }
    }

    /** Empty unless the log is listening and the path is the JDK's, so that no hook runs the program's code. */
    static String schemeOf(Path path) {
        boolean isJdk = path != null && Log.isListening()
                && (Callers.isJdk(path.getClass()) || path.getClass().getName().startsWith("jdk.internal.jrtfs."));
        return isJdk ? path.getFileSystem().provider().getScheme() : "";
    }

    static String fromRoot(Path path) {
        return path.toAbsolutePath().normalize().toString();
    }

    /** The file system of an archive prints as the archive's path. */
    private static void noteInArchive(Path path) {
        if (isOnClassPath(path.getFileSystem().toString())) {
            Log.note("resource", fromRoot(path).substring(1));
        }
    }

    private static void noteFile(String path) {
        if (isInside(path, javaHome)) {
            Log.note("home-file", relativize(path, javaHome));
        }
        noteInFolders(path);
    }

    /** A folder of the class path that holds the working folder also holds the program's data, which is no resource. */
    private static void noteInFolders(String path) {
        for (String folder : classPath) {
            if (isInside(path, folder)) {
                String name = relativize(path, folder);
                boolean holdsData = workingFolder.equals(folder) || isInside(workingFolder, folder);
                if (!holdsData || ResourceHooks.isInKnownFolder(name)) {
                    Log.note("resource", name);
                }
            }
        }
    }

    private static boolean isOnClassPath(String archive) {
        for (String element : classPath) {
            if (element.equals(archive)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInside(String path, String folder) {
        return path.startsWith(folder) && path.startsWith(File.separator, folder.length());
    }

    private static String relativize(String path, String folder) {
        return path.substring(folder.length() + 1).replace(File.separatorChar, '/');
    }
}
