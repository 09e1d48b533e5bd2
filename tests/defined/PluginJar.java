// A URLClassLoader takes a plugin from a JAR, with its service, bundles, resources and manifest.
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ListResourceBundle;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

public class PluginJar {
    public interface Plugin {
        void start() throws Exception;
    }

    public static class Template1 implements Plugin {
        @Override
        public void start() throws Exception {
            try (InputStream in = getClass().getResourceAsStream("banner.txt")) {
                System.out.println(new String(in.readAllBytes(), StandardCharsets.UTF_8));
            }
            System.out.println(getClass().getName() + " " + getClass().getPackage().getImplementationVersion());
            System.out.println(ResourceBundle.getBundle("texts").getString("greeting"));
            System.out.println(ResourceBundle.getBundle("plugin.in.Produced2").getString("farewell"));
            System.out.println(Class.forName("plugin.in.Produced2").getClassLoader() == getClass().getClassLoader());
        }
    }

    public static class Template2 extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"farewell", "Goodbye"}};
        }
    }

    public static void main(String[] args) throws Exception {
        Path jar = Path.of("plugin.jar");
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.IMPLEMENTATION_VERSION, "2.5");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            add(out, "plugin/in/Produced1.class", file("PluginJar$Template1.class"));
            add(out, "plugin/in/Produced2.class", file("PluginJar$Template2.class"));
            add(out, "plugin/in/banner.txt", "A plugin");
            add(out, "texts.properties", "greeting=Hello");
            add(out, "META-INF/services/PluginJar$Plugin", "plugin.in.Produced1");
        }
        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            for (Plugin plugin : ServiceLoader.load(Plugin.class, loader)) {
                plugin.start();
                URL location = plugin.getClass().getProtectionDomain().getCodeSource().getLocation();
                System.out.println(location.getPath().endsWith("/plugin.jar"));
            }
        }
        Files.delete(jar);
    }

    static void add(JarOutputStream out, String path, String contents) throws IOException {
        out.putNextEntry(new JarEntry(path));
        out.write(contents.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** The class file, with other names of the same length. */
    static String file(String path) throws IOException {
        try (InputStream in = PluginJar.class.getResourceAsStream(path)) {
            String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
            return text.replace("PluginJar$Template", "plugin/in/Produced");
        }
    }
}
