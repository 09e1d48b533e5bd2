import java.io.IOException;
import java.io.InputStream;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** Loads the class that its argument names from a JAR among its resources. */
public class LoadsPlugin extends ClassLoader {
    public static class Plugin implements UnaryOperator<String> {
        @Override
        public String apply(String text) {
            return Helper.shout(text);
        }
    }

    public static class Helper {
        static String shout(String text) {
            return text + "!";
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream jar = getResourceAsStream("plugins/a.jar"); ZipInputStream zip = new ZipInputStream(jar)) {
            for (ZipEntry entry; (entry = zip.getNextEntry()) != null; ) {
                if (entry.getName().equals(name + ".class")) {
                    byte[] bytes = zip.readAllBytes();
                    return defineClass(name, bytes, 0, bytes.length);
                }
            }
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
        throw new ClassNotFoundException(name);
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        Object plugin = Class.forName(args[0], true, new LoadsPlugin()).getConstructor().newInstance();
        System.out.println(((UnaryOperator<String>) plugin).apply("loaded"));
        System.out.println(ClassLoader.getSystemResource("note.txt"));
    }
}
