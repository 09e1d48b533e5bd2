import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * Runs a program whose classes it defines from the working directory: {@code Definer MAIN}. With
 * {@code Definer --load FOLDER...} it only loads all classes in the folders, which is enough for a recording.
 */
public class Definer extends ClassLoader {
    private static final String SUFFIX = ".class";

    private final File folder;

    /** It has the name of the loader that would run the program, since messages show that. */
    Definer(String folder) {
        super("app", ClassLoader.getPlatformClassLoader());
        this.folder = new File(folder);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = new FileInputStream(new File(folder, name + SUFFIX))) {
            byte[] bytes = file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException absent) {
            throw new ClassNotFoundException(name);
        }
    }

    private void loadAll() throws ClassNotFoundException {
        for (String file : folder.list()) {
            try {
                if (file.endsWith(SUFFIX)) {
                    loadClass(file.substring(0, file.length() - SUFFIX.length()));
                }
            } catch (LinkageError broken) {
                // Some programs show what a broken class does.
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        if (args[0].equals("--load")) {
            for (int i = 1; i < args.length; i++) {
                new Definer(args[i]).loadAll();
            }
            return;
        }
        Method main = new Definer(".").loadClass(args[0]).getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException uncaught) {
            throw uncaught.getCause();
        }
    }
}
