import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** {@code Resources CLASSPATH NAME...} prints, for each name, the contents of all resources of that name. */
public class Resources {
    public static void main(String[] args) throws IOException {
        List<URL> search = new ArrayList<>();
        for (String element : args[0].split(File.pathSeparator)) {
            search.add(Path.of(element).toUri().toURL());
        }
        try (URLClassLoader loader = new URLClassLoader(search.toArray(URL[]::new), null)) {
            for (String name : List.of(args).subList(1, args.length)) {
                StringJoiner line = new StringJoiner(" ");
                for (URL resource : Collections.list(loader.getResources(name))) {
                    try (InputStream in = resource.openStream()) {
                        line.add(new String(in.readAllBytes(), StandardCharsets.UTF_8));
                    }
                }
                System.out.println(line);
            }
        }
    }
}
