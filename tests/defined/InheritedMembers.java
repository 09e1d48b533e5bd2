// Handles, proxies, Unsafe and serialization start at a defined class, and arrive at what it has from compiled ones.
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.function.IntSupplier;
import sun.misc.Unsafe;
import sun.reflect.ReflectionFactory;

public class InheritedMembers {
    public interface Template1 {
        String name();
    }

    public static class Template2 extends Random {
        public int rolls = 3;
    }

    public static class Template3 extends Base implements Serializable, Callable<String> {
        int count;

        /** A stream finds classes in the loader of the code that reads it. */
        @Override
        public String call() throws Exception {
            count = base = 5;
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(this);
            }
            Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
            return copy.getClass().getName() + " " + ((Template3) copy).count + " " + ((Base) copy).base;
        }
    }

    public static class Base {
        public int base = 1;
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

    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Throwable {
        Loader loader = new Loader();
        Class<?> named = loader.loadClass("InheritedMembers$Produced1");
        Object proxy = Proxy.newProxyInstance(loader, new Class<?>[] {IntSupplier.class, named},
                (self, method, arguments) -> method.getReturnType() == int.class ? 42 : method.getName());
        System.out.println(((IntSupplier) proxy).getAsInt() + " " + named.getMethod("name").invoke(proxy));

        Class<?> dice = loader.loadClass("InheritedMembers$Produced2");
        Random random = (Random) dice.getConstructor().newInstance();
        random.setSeed(1);
        String method = new StringBuilder("naelooBtxen").reverse().toString();
        var next = MethodHandles.lookup().findVirtual(dice, method, MethodType.methodType(boolean.class));
        System.out.println(next.invoke(random));

        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        long offset = unsafe.objectFieldOffset(dice.getField("rolls"));
        Object blank = unsafe.allocateInstance(dice);
        Object other = ReflectionFactory.getReflectionFactory()
                .newConstructorForSerialization(dice, Object.class.getConstructor())
                .newInstance();
        unsafe.putInt(other, offset, 9);
        for (Object each : new Object[] {random, blank, other}) {
            System.out.println(each.getClass().getName() + " " + unsafe.getInt(each, offset));
        }

        Object copier = loader.loadClass("InheritedMembers$Produced3").getConstructor().newInstance();
        System.out.println(((Callable<?>) copier).call());
    }
}
