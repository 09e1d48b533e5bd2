import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Finds its own JAR, and uses it as applications do. */
@SuppressWarnings("deprecation")
public class OwnArchive {
    public static void main(String[] args) throws Exception {
        ProtectionDomain domain = OwnArchive.class.getProtectionDomain();
        URL location = domain.getCodeSource().getLocation();
        Runnable lambda = () -> {};
        System.out.println(domain == lambda.getClass().getProtectionDomain());
        System.out.println(domain.getClassLoader().getName() + " " + domain.getCodeSource().getCertificates());
        System.out.println(String.class.getProtectionDomain().getCodeSource());
        URL note = OwnArchive.class.getResource("/notes/a.txt");
        System.out.println(note.toString().equals("jar:" + location + "!/notes/a.txt"));

        File jar = new File(location.toURI());
        File first = new File(System.getProperty("java.class.path").split(File.pathSeparator)[0]);
        System.out.println(first.getCanonicalFile().equals(jar.getCanonicalFile()) + " " + jar.isFile() + " "
                + jar.isDirectory() + " " + jar.canRead() + " " + Files.isRegularFile(jar.toPath().toRealPath()));
        try (JarFile opened = new JarFile(jar)) {
            System.out.println(opened.getManifest().getMainAttributes().getValue("Build"));
        }
        JarURLConnection connection = (JarURLConnection) new URL("jar", "", location + "!/").openConnection();
        System.out.println(connection.getMainAttributes().getValue("Build"));
        try (JarInputStream in = new JarInputStream(new BufferedInputStream(new FileInputStream(jar)))) {
            System.out.println(in.getManifest().getMainAttributes().getValue("Build"));
            for (JarEntry entry; (entry = in.getNextJarEntry()) != null; in.closeEntry()) {
                if (entry.getName().equals("notes/a.txt")) {
                    System.out.println(new String(in.readAllBytes()));
                }
            }
        }
        TreeSet<String> names = new TreeSet<>();
        try (ZipInputStream in = new ZipInputStream(location.openStream())) {
            for (ZipEntry entry; (entry = in.getNextEntry()) != null; ) {
                names.add(entry.isDirectory() ? "" : entry.getName());
            }
        }
        System.out.println(names);
        try (FileSystem files = FileSystems.newFileSystem(Path.of(location.toURI()))) {
            System.out.println(Files.readString(files.getPath("notes/a.txt")));
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {location}, null)) {
            System.out.println(new String(loader.getResourceAsStream("notes/a.txt").readAllBytes()));
        }

        File settings = new File(jar.getCanonicalFile().getParentFile(), "settings");
        System.out.println(Arrays.toString(settings.list()));
        System.out.println(new String(new URL(location, "settings/site.conf").openStream().readAllBytes()));
        Path log = Files.createDirectories(jar.toPath().resolveSibling("logs")).resolve(args[0]);
        System.out.println(Files.size(Files.writeString(log, "started")));
    }
}
