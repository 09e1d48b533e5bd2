import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Uses the URLs of resources in a folder and in a JAR, in the ways that libraries do. */
@SuppressWarnings("deprecation")
public class ResourceUrls {
    static final ClassLoader LOADER = ResourceUrls.class.getClassLoader();

    public static void main(String[] args) throws Exception {
        connections();
        folders(args[0]);
        scanJar();
        paths();
    }

    static void connections() throws Exception {
        URL spaced = ResourceUrls.class.getResource("/read me \u00e9+#.txt");
        String uri = spaced.toURI().toString();
        System.out.println(uri.substring(uri.lastIndexOf('/')) + " " + read(new URL(spaced.toString())) + " "
                + read(URI.create(uri).toURL()) + " " + spaced.equals(new URL(uri)));
        URL page = LOADER.getResource("site/index.html");
        URLConnection connection = page.openConnection();
        System.out.println(connection.getContentType() + " " + connection.getContentLength());
        System.out.println(read(new URL(page, "styles/dark.css")) + " " + read(new URL(page, "../shared.txt")));
        try {
            read(new URL(page, "absent.html"));
        } catch (FileNotFoundException e) {
            System.out.println("absent");
        }
        for (URL copy : Collections.list(LOADER.getResources("shared.txt"))) {
            System.out.println(read(new URL(copy.toExternalForm())));
        }
        System.out.println(read(LOADER.getResource("./notes/../shared.txt")) + " "
                + LOADER.getResource("site/index.html/") + " " + LOADER.getParent().getResource("shared.txt"));
    }

    static void folders(String packageName) throws IOException {
        System.out.println(Collections.list(LOADER.getResources(packageName.replace('.', '/'))).size() + " "
                + (ResourceUrls.class.getResource("/") != null) + " " + LOADER.getResource("nowhere/"));
        System.out.println(LOADER.getResource("site/").toString().endsWith("/site/"));
        try (InputStream listing = LOADER.getResourceAsStream("notes")) {
            for (String name : new String(listing.readAllBytes()).split("\n")) {
                System.out.println(name + ": " + read(LOADER.getResource("notes/" + name)));
            }
        }
    }

    static void scanJar() throws IOException {
        URL folder = LOADER.getResource("site");
        JarURLConnection connection = (JarURLConnection) folder.openConnection();
        JarFile jar = connection.getJarFile();
        System.out.println(folder.getProtocol() + " " + connection.getJarEntry().isDirectory() + " "
                + jar.isMultiRelease() + " " + connection.getMainAttributes().getValue("Manifest-Version"));
        list(jar);
        String path = folder.getPath().substring("file:".length(), folder.getPath().indexOf('!'));
        try (JarFile opened = new JarFile(path)) {
            System.out.println((opened.getManifest() != null) + " " + (Collections.list(opened.entries()).size() > 0));
            list(opened);
        }
    }

    static void list(JarFile jar) throws IOException {
        for (String name : jar.stream().map(JarEntry::getName).sorted().toList()) {
            if (name.startsWith("site/")) {
                JarEntry entry = jar.getJarEntry(name);
                int length = jar.getInputStream(entry).readAllBytes().length;
                System.out.println(name + " " + entry.getSize() + " " + length);
            }
        }
    }

    static void paths() throws Exception {
        Path note = Path.of(LOADER.getResource("notes/a.txt").toURI());
        System.out.println(Files.readString(note) + " " + Files.size(note) + " "
                + Files.readAllLines(note.resolveSibling("B.txt")) + " " + Files.exists(note.resolveSibling("c.txt")));
        URI site = LOADER.getResource("site").toURI();
        try (FileSystem system = FileSystems.newFileSystem(site, Map.of());
                Stream<Path> tree = Files.walk(Path.of(site))) {
            for (Path path : tree.sorted().toList()) {
                System.out.println(system.getPath("/site").relativize(path) + " "
                        + (Files.isDirectory(path) ? List.of() : List.of(read(path.toUri().toURL()))));
            }
            Files.copy(system.getPath("site", "index.html"), Path.of("copy.html"));
        }
        System.out.println(Files.readString(Path.of("copy.html")));
        Files.delete(Path.of("copy.html"));
    }

    static String read(URL url) throws IOException {
        try (InputStream in = url.openStream()) {
            return new String(in.readAllBytes());
        }
    }
}
