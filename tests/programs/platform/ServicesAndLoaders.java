// Covers the services of the JDK's modules and of custom loaders, and JDK features that load their own classes by name.
import java.beans.*;
import java.io.*;
import java.net.*;
import java.nio.charset.spi.CharsetProvider;
import java.nio.file.spi.FileSystemProvider;
import java.util.*;

@SuppressWarnings("deprecation")
public class ServicesAndLoaders {
    public interface Greeter { String greet(); }
    public static class Polite implements Greeter { public String greet() { return "good day"; } }

    static URL urlOf(String type, String contents) throws IOException {
        return new URL("memory", "", -1, "file", new URLStreamHandler() {
            protected URLConnection openConnection(URL url) {
                return new URLConnection(url) {
                    public void connect() {}
                    public String getContentType() { return type; }
                    public InputStream getInputStream() { return new ByteArrayInputStream(contents.getBytes()); }
                };
            }
        });
    }

    static ClassLoader declaring(String providers) {
        return new ClassLoader(ServicesAndLoaders.class.getClassLoader()) {
            protected Enumeration<URL> findResources(String name) throws IOException {
                return Collections.enumeration(name.endsWith("Greeter") ? List.of(urlOf("text/plain", providers)) : List.of());
            }
        };
    }

    static List<String> namesOf(ServiceLoader<?> loader) {
        return loader.stream().map(provider -> provider.type().getName()).sorted().toList();
    }

    public static void main(String[] args) throws Exception {
        System.out.println(namesOf(ServiceLoader.load(FileSystemProvider.class)));
        System.out.println(namesOf(ServiceLoader.loadInstalled(CharsetProvider.class)));
        for (var provider : ServiceLoader.load(FileSystemProvider.class).stream().toList()) {
            if (provider.type().getName().equals("jdk.nio.zipfs.ZipFileSystemProvider")) System.out.println(provider.get().getScheme());
        }

        ClassLoader custom = declaring("# twice\r\n" + Polite.class.getName() + "\n " + Polite.class.getName() + " # again");
        System.out.println(namesOf(ServiceLoader.load(Greeter.class)) + " " + namesOf(ServiceLoader.load(Greeter.class, custom)));
        Thread.currentThread().setContextClassLoader(custom);
        System.out.println(ServiceLoader.load(Greeter.class).findFirst().orElseThrow().greet());
        try {
            ServiceLoader.load(Greeter.class, declaring("no.Such")).findFirst();
        } catch (ServiceConfigurationError e) {
            System.out.println(e.getMessage());
        }

        for (String type : List.of("text/plain", "text/html")) System.out.println(urlOf(type, "text").getContent().getClass());
        for (Class<?> type : List.of(int.class, Integer.class, Boolean.class, String.class, Thread.State.class, Polite.class)) {
            PropertyEditor editor = PropertyEditorManager.findEditor(type);
            System.out.println(type + ": " + (editor == null ? null : editor.getClass().getName()));
        }
        System.out.println(ServicesAndLoaders.class.getClassLoader().getDefinedPackage("org.w3c.dom"));
        for (String name : List.of("sun.nio.ch.Absent", "java.util.HashMap$99", "com.sun.jna.Native")) {
            try {
                System.out.println(Class.forName(name));
            } catch (ClassNotFoundException e) {
                System.out.println(e);
            }
        }
    }
}
