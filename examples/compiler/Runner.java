import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;

/** Defines the classes that its arguments name from files in the working directory, and runs the first main method. */
public class Runner extends ClassLoader {
    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream file = new FileInputStream(new File(name + ".class"))) {
            byte[] bytes = file.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException absent) {
            throw new ClassNotFoundException(name);
        }
    }

    public static void main(String[] names) throws Throwable {
        Runner loader = new Runner();
        for (String name : names) {
            Method main = mainOf(loader.loadClass(name));
            if (main != null) {
                launch(main);
                return;
            }
        }
        System.err.println("No class has a main method.");
        System.exit(1);
    }

    /** As for {@code java}, one that takes the arguments comes before one that does not. */
    private static Method mainOf(Class<?> type) {
        for (List<Class<?>> parameters : List.<List<Class<?>>>of(List.of(String[].class), List.of())) {
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals("main") && List.of(method.getParameterTypes()).equals(parameters)) {
                    return method;
                }
            }
        }
        return null;
    }

    private static void launch(Method main) throws Throwable {
        try {
            Object receiver = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = main.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
        } catch (InvocationTargetException uncaught) {
            throw uncaught.getCause();
        }
    }
}
