import java.io.InputStream;
import java.lang.reflect.Proxy;
import java.util.concurrent.Callable;

/** Asks for a class, a proxy of two interfaces and a resource, whose names are its arguments. */
public class ComputedNames {
    public static class Plugin {
        @Override
        public String toString() {
            return "plugged in";
        }
    }

    private static void show(Callable<Object> lookup) throws Exception {
        try {
            System.out.println(lookup.call());
        } catch (LinkageError miss) {
            System.out.println(miss.getMessage());
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = ComputedNames.class.getClassLoader();
        show(() -> Class.forName(args[0]).getConstructor().newInstance());
        show(() -> {
            Class<?>[] interfaces = {Class.forName(args[1]), Class.forName(args[2])};
            Object proxy = Proxy.newProxyInstance(loader, interfaces, (self, method, arguments) -> null);
            return proxy.getClass().getInterfaces().length + " interfaces";
        });
        show(() -> {
            try (InputStream in = loader.getResourceAsStream(args[3])) {
                return new String(in.readAllBytes());
            }
        });
    }
}
