import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleFinder;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Reads the JDK's files by names that no literal shows. The arguments are pairs of a route and a name. */
public class ReadsJdk {
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < args.length; i += 2) {
            System.out.println(read(args[i], args[i + 1]));
        }
    }

    static Object read(String route, String name) throws Exception {
        return switch (route) {
            case "resource" -> digest(ClassLoader.getSystemResourceAsStream(name));
            case "url" -> digest(URI.create(name).toURL().openStream());
            case "path" -> Files.size(Path.of(URI.create(name)));
            case "walk" -> digestAll(Path.of(URI.create(name)));
            case "module" -> ModuleFinder.ofSystem().find(name).get().open().list().sorted().toList();
            case "home" -> digest(Files.newInputStream(new File(System.getProperty("java.home"), name).toPath()));
            default -> throw new IllegalArgumentException(route);
        };
    }

    static String digest(InputStream in) throws IOException {
        byte[] bytes = in == null ? null : in.readAllBytes();
        return bytes == null ? "absent" : bytes.length + " bytes, hash " + Arrays.hashCode(bytes);
    }

    static long digestAll(Path folder) throws IOException {
        long sum = 0;
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                sum += (file + digest(Files.newInputStream(file))).hashCode();
            }
        }
        return sum;
    }
}
