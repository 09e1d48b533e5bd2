// Method handles go both ways between compiled and defined code, and become lambdas of a defined interface.
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

public class HandleCalls {
    public interface Template1 {
        long scale(int value);

        default long twice(int value) {
            return scale((int) scale(value));
        }
    }

    public static class Template2 implements Function<MethodHandle, MethodHandle> {
        static long times(long factor, int value) {
            return factor * value;
        }

        static Object count(Object[] values) {
            return values.length;
        }

        @Override
        public MethodHandle apply(MethodHandle joiner) {
            try {
                System.out.println((String) joiner.invokeExact("de", "fined"));
                MethodHandles.Lookup lookup = MethodHandles.lookup();
                MethodType scale = MethodType.methodType(long.class, int.class);
                MethodHandle times = lookup.findStatic(getClass(), "times", scale.insertParameterTypes(0, long.class));
                MethodType factory = MethodType.methodType(Template1.class, long.class);
                MethodHandle make =
                        LambdaMetafactory.metafactory(lookup, "scale", factory, scale, times, scale).getTarget();
                Template1 triple = (Template1) make.invokeExact(3L);
                System.out.println(triple.twice(5));
                System.out.println(triple.getClass().isHidden());
                return lookup.findStatic(getClass(), "count", MethodType.methodType(Object.class, Object[].class));
            } catch (Throwable thrown) {
                throw new IllegalStateException(thrown);
            }
        }
    }

    /** Defines each template under a name that the class path lacks. */
    static class Loader extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = getResourceAsStream(name.replace("Produced", "Template") + ".class")) {
                String text = new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
                byte[] bytes = text.replace("Template", "Produced").getBytes(StandardCharsets.ISO_8859_1);
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException unreadable) {
                throw new ClassNotFoundException(name, unreadable);
            }
        }
    }

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Throwable {
        Object defined = new Loader().loadClass("HandleCalls$Produced2").getConstructor().newInstance();
        MethodType join = MethodType.methodType(String.class, String.class);
        MethodHandle joiner = MethodHandles.lookup().findVirtual(String.class, "concat", join);
        MethodHandle count = ((Function<MethodHandle, MethodHandle>) defined).apply(joiner);
        // These calls have the very descriptor with which the two methods are declared.
        Object exact = count.invokeExact(new Object[3]);
        Object converted = count.invoke(new Object[4]);
        System.out.println(exact + " " + converted);
    }
}
