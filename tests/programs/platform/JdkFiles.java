import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The JDK's own files, by every route, where the program's literals name them. */
public class JdkFiles {
    public static void main(String[] args) throws Exception {
        resources();
        fileSystem();
        packages();
        moduleReader();
        home();
    }

    static void resources() throws Exception {
        show("by class", () -> digest(Object.class.getResourceAsStream("Object.class")));
        show("by loader", () -> digest(ClassLoader.getSystemResourceAsStream("java/sql/Date.class")));
        show("absent", () -> ClassLoader.getSystemResource("java/lang/Nothing.class"));
        URL url = Object.class.getResource("/java/lang/Runnable.class");
        show("URL", () -> url + " " + url.getProtocol() + " " + url.getPath());
        show("length", () -> url.openConnection().getContentLength());
        show("parsed again", () -> digest(URI.create(url.toString()).toURL().openStream()));
        show("as a path", () -> Path.of(url.toURI()) + " " + Files.size(Path.of(url.toURI())));
        show("by URL", () -> digest(URI.create("jrt:/java.base/java/util/List.class").toURL().openStream()));
        show("absent URL", () -> URI.create("jrt:/java.base/java/util/Nothing.class").toURL().openStream());
        show("a module's URL", () -> URI.create("jrt:/java.base").toURL().openStream());
        show("in another module", () -> java.sql.Date.class.getModule().getResourceAsStream("java/util/List.class"));
        for (String suffix : List.of(".properties", ".xml")) {
            show("encapsulated or absent", () -> String.class.getResource(String.class.getSimpleName() + suffix));
        }
    }

    static void fileSystem() throws Exception {
        FileSystem image = FileSystems.getFileSystem(URI.create("jrt:/"));
        Path object = image.getPath("/modules/java.base/java/lang/Object.class");
        show("file", () -> Files.isRegularFile(object) + " " + digest(Files.newInputStream(object)) + object.toUri());
        show("neighbours", () -> Files.exists(object.resolveSibling("Byte.class")) + " "
                + Files.exists(object.resolveSibling("Bite.class")));
        show("root", () -> names(image.getPath("/")));
        show("modules", () -> names(image.getPath("/modules")));
        show("listing", () -> names(image.getPath("/modules/java.base/java/util/function/")));
        show("only folders", () -> names(image.getPath("/modules", "java.sql", "java")));
        show("no such folder", () -> Files.readAllBytes(image.getPath("/modules", "java.sql", "org", "A")));
        show("reading a folder", () -> Files.readAllBytes(object.getParent()));
        show("writing", () -> Files.write(object, new byte[0]));
        try (FileSystem other =
                FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", System.getProperty("java.home")))) {
            show("of the home", () -> Files.size(other.getPath(object.toString())) == Files.size(object));
        }
        show("of no home", () -> FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", "nowhere")));
    }

    static void packages() throws Exception {
        Path packages = Path.of(URI.create("jrt:/")).resolveSibling("packages");
        show("packages", () -> names(packages).hashCode());
        show("modules of javax", () -> names(packages.resolve("javax")));
        Path link = packages.resolve("java.lang/java.base");
        show("link", () -> Files.readSymbolicLink(link) + " " + Files.isDirectory(link) + " "
                + Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS));
        show("through it", () -> link.resolve("java/lang/Object.class").toRealPath());
        show("no such package", () -> Files.exists(packages.resolve("java.nothing")));
    }

    static void moduleReader() throws Exception {
        ModuleReader reader = ModuleFinder.ofSystem().find("java.base").orElseThrow().open();
        show("find", () -> reader.find("java/lang/Object.class") + " " + reader.find("java/lang/Nothing.class"));
        show("read", () -> reader.read("java/lang/Object.class").orElseThrow().remaining());
        reader.close();
        show("closed", () -> reader.open("java/lang/Object.class"));
    }

    static void home() throws Exception {
        File home = new File(System.getProperty("java.home"));
        show("home", () -> home.isDirectory() + " " + List.of(home.list()).containsAll(List.of("lib", "release")));
        for (String name : List.of("lib", "lib/modules", "lib/jrt-fs.jar", "lib/ct.sym", "lib/rt.jar")) {
            Path path = home.toPath().resolve(name);
            show(name, () -> Files.isReadable(path) + " " + (Files.isRegularFile(path) ? Files.size(path) : -1));
        }
        Properties release = new Properties();
        try (InputStream in = new FileInputStream(new File(home, "lib/../release"))) {
            release.load(in);
        }
        show("release", () -> release.get("JAVA_VERSION"));
        show("same file", () -> Files.isSameFile(home.toPath(), home.toPath().resolve("lib/..").toRealPath()));
    }

    static List<String> names(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.map(child -> child.getFileName().toString()).sorted().toList();
        }
    }

    static String digest(InputStream in) throws IOException {
        byte[] bytes = in.readAllBytes();
        return bytes.length + " bytes, hash " + Arrays.hashCode(bytes) + " ";
    }

    static void show(String label, Callable<Object> action) {
        try {
            System.out.println(label + ": " + action.call());
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }
}
