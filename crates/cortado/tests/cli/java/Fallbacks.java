import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;

/** Tries to define a class in two ways, and uses reflection where that fails. */
public class Fallbacks {
    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = Fallbacks.class.getResourceAsStream("Fallbacks.class").readAllBytes();
        attempt("loader", () -> new Loader().define(bytes));
        attempt("lookup", () -> MethodHandles.lookup().defineHiddenClass(bytes, false));
    }

    static void attempt(String way, Callable<?> definition) throws Exception {
        try {
            definition.call();
        } catch (UnsupportedOperationException refused) {
            System.out.println(way + " " + Class.forName("java.util.BitSet").getConstructor().newInstance());
        }
    }
}
