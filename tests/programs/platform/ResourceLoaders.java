import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** A URLClassLoader over folders and archives that the program has just written. */
public class ResourceLoaders {
    public static class Greeter implements Runnable {
        public void run() { System.out.println("hello"); }
    }

    static class Growing extends URLClassLoader {
        Growing() { super("growing", new URL[0], null); }
        @Override public void addURL(URL url) { super.addURL(url); }
    }

    public static void main(String[] args) throws Exception {
        Path home = Files.createTempDirectory(Path.of("").toAbsolutePath(), "packs");
        Path folder = Files.createDirectories(home.resolve("a folder/texts")).getParent();
        Files.writeString(folder.resolve("texts/note 1.txt"), "from the folder");
        Files.writeString(folder.resolve("texts/menu.properties"), "open=Open\nquit=Quit");
        Files.writeString(home.resolve("outside.txt"), "hidden");
        archive(home.resolve("main.jar"), "extra.jar", "texts/note 1.txt", "from the archive",
                "texts/menu_de.properties", "quit=Schlie\u00dfen", "META-INF/versions/11/level.txt", "new",
                "level.txt", "old", "META-INF/services/java.lang.Runnable", Greeter.class.getName());
        archive(home.resolve("extra.jar"), "", "extra.txt", "through Class-Path");
        Files.writeString(home.resolve("broken.jar"), "no archive");
        URL[] urls = {
            url(home.resolve("missing.jar")), url(home.resolve("broken.jar")), url(folder),
            url(home.resolve("main.jar")),
        };

        URLClassLoader loader = URLClassLoader.newInstance(urls);
        for (URL found : Collections.list(loader.getResources("texts/note 1.txt"))) {
            System.out.println(found.toString().replace(home.toString(), "") + " " + text(found.openStream()));
        }
        System.out.println(text(loader.getResourceAsStream("extra.txt")));
        System.out.println(text(loader.getResourceAsStream("level.txt")));
        System.out.println(loader.getResource("../outside.txt") + " " + loader.getResourceAsStream("none"));
        JarURLConnection connection = (JarURLConnection) loader.getResource("extra.txt").openConnection();
        System.out.println(connection.getEntryName() + " " + connection.getContentLength());
        System.out.println(connection.getJarFile().size());
        ResourceBundle menu = ResourceBundle.getBundle("texts.menu", Locale.GERMANY, loader);
        System.out.println(menu.getLocale() + " " + menu.getString("open") + " " + menu.getString("quit").length());
        ServiceLoader.load(Runnable.class, loader).forEach(Runnable::run);
        System.out.println(Class.forName("ResourceLoaders", false, loader) == ResourceLoaders.class);
        try {
            loader.loadClass("texts.Plugin");
        } catch (ClassNotFoundException e) {
            System.out.println(e);
        }
        loader.close();
        System.out.println(loader.getResource("extra.txt") + " " + loader.getURLs().length);

        try (Growing growing = new Growing()) {
            try {
                ResourceBundle.getBundle("texts.menu", Locale.ROOT, growing);
            } catch (MissingResourceException e) {
                System.out.println(e.getMessage());
            }
            growing.addURL(new URL("jar", "", url(home.resolve("main.jar")) + "!/texts/"));
            System.out.println(growing.getName() + " " + text(growing.getResourceAsStream("note 1.txt")));
        }
    }

    static void archive(Path path, String classPath, String... namesAndTexts) throws Exception {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MULTI_RELEASE, "true");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(path), manifest)) {
            for (int i = 0; i < namesAndTexts.length; i += 2) {
                jar.putNextEntry(new JarEntry(namesAndTexts[i]));
                jar.write(namesAndTexts[i + 1].getBytes("UTF-8"));
            }
        }
    }

    static URL url(Path path) throws Exception {
        return path.toUri().toURL();
    }

    static String text(InputStream in) throws Exception {
        try (in) {
            return new String(in.readAllBytes(), "UTF-8");
        }
    }
}
