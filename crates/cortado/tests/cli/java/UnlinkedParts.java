import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.MalformedParametersException;
import java.nio.charset.spi.CharsetProvider;
import java.security.SecureRandom;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;

/** Reaches parts that nothing has linked, and prints each refusal. It gets the names of classes to look for. */
public class UnlinkedParts {
    /** The test moves this class into a library's JAR, where nothing but its nested class leads to it. */
    static class Library {
        static {
            System.out.println("initialised");
        }

        static class Part {}
    }

    private static void show(Callable<Object> request) throws Exception {
        try {
            System.out.println("got " + request.call());
        } catch (LinkageError | IOException | ClassNotFoundException refusal) {
            System.out.println(refusal);
        }
    }

    private static Object serialize(Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new ObjectOutputStream(bytes).writeObject(value);
        return bytes.size();
    }

    /** The class has its fields listed, but no instances, so nothing links its hooks. */
    private static Object describeForm() throws NoSuchFieldException {
        MalformedParametersException.class.getDeclaredFields();
        MalformedParametersException.class.getDeclaredField("serialVersionUID");
        return ObjectStreamClass.lookup(MalformedParametersException.class);
    }

    public static void main(String[] args) throws Exception {
        show(() -> serialize(new SecureRandom()));
        show(UnlinkedParts::describeForm);
        Class<?> part = args.length > 0 ? Library.Part.class : Object.class;
        show(() -> Class.forName(part.getDeclaringClass().getName()));
        show(() -> ServiceLoader.load(CharsetProvider.class).findFirst().isPresent());
        for (String name : args) {
            show(() -> Class.forName(name));
        }
    }
}
