// The JDK's own Lookup reaches private members, and defines a class in java.lang that puts others into any loader.
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import sun.misc.Unsafe;

public class TrustedDefinitions {
    static class Account {
        private final int balance = Integer.parseInt("7");

        String owner() {
            return "Ada";
        }
    }

    /** Stands for {@code ClassLoader}, whose method is protected. */
    abstract static class AnyLoader {
        abstract Class<?> defineClass(String name, byte[] bytes, int offset, int length);
    }

    public static class Opener implements BiFunction<Object, byte[], Class<?>> {
        @Override
        public Class<?> apply(Object loader, byte[] bytes) {
            return ((AnyLoader) loader).defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static class Template extends Account implements Supplier<String> {
        @Override
        String owner() {
            return super.owner().toUpperCase();
        }

        @Override
        public String get() {
            return new StringBuilder(owner()).reverse().toString();
        }
    }

    public static class Injected {
        @Override
        public String toString() {
            return "in".repeat(2);
        }
    }

    @SuppressWarnings({"deprecation", "removal", "unchecked"})
    public static void main(String[] args) throws Throwable {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        Field field = Lookup.class.getDeclaredField("IMPL_LOOKUP");
        Lookup trusted = (Lookup) unsafe.getObject(unsafe.staticFieldBase(field), unsafe.staticFieldOffset(field));
        System.out.println(trusted + " " + trusted.in(String.class).lookupModes());

        MethodHandle isLatin1 = trusted.findVirtual(String.class, "isLatin1", MethodType.methodType(boolean.class));
        System.out.println((boolean) isLatin1.invokeExact("plain") + " " + (boolean) isLatin1.invokeExact("\u0416"));
        Account account = new Account();
        trusted.findSetter(Account.class, "balance", int.class).invoke(account, 8);
        System.out.println(trusted.findGetter(Account.class, "balance", int.class).invoke(account));

        byte[] bytes = renamed(file("Opener"), "TrustedDefinitions$Opener", "java/lang/Opener");
        bytes = renamed(bytes, "TrustedDefinitions$AnyLoader", "java/lang/ClassLoader");
        Class<?> opener = trusted.in(ClassLoader.class).defineHiddenClass(bytes, false).lookupClass();
        System.out.println(opener.getClassLoader() + " " + opener.getModule() + " " + opener.getPackageName());

        var define = (BiFunction<Object, byte[], Class<?>>) opener.getConstructor().newInstance();
        bytes = renamed(file("Template"), "TrustedDefinitions$Template", "Enhanced");
        Class<?> enhanced = define.apply(Account.class.getClassLoader(), bytes);
        Account made = (Account) enhanced.getConstructor().newInstance();
        System.out.println(made.owner() + " " + ((Supplier<String>) made).get());
        System.out.println(Class.forName("Enhanced") == enhanced);
        MethodType text = MethodType.methodType(String.class);
        System.out.println(trusted.findSpecial(Account.class, "owner", text, Account.class).invoke(made));

        bytes = renamed(file("Opener"), "TrustedDefinitions$Opener", "java/lang/Extra");
        System.out.println(trusted.defineClass(bytes) == Class.forName("java.lang.Extra", false, null));
        try {
            define.apply(Account.class.getClassLoader(), bytes);
        } catch (SecurityException refused) {
            System.out.println(refused.getClass());
        }
        defineUnsafely(trusted);
    }

    static void defineUnsafely(Lookup trusted) throws Throwable {
        Class<?> internal = Class.forName("jdk.internal.misc.Unsafe");
        Object unsafe = trusted.findStatic(internal, "getUnsafe", MethodType.methodType(internal)).invoke();
        MethodHandle define = trusted.findVirtual(internal, "defineClass", MethodType.methodType(Class.class,
                String.class, byte[].class, int.class, int.class, ClassLoader.class, ProtectionDomain.class));
        byte[] bytes = renamed(file("Injected"), "TrustedDefinitions$Injected", "Guest");
        ClassLoader loader = Account.class.getClassLoader();
        Class<?> guest = (Class<?>) define.invoke(unsafe, "Guest", bytes, 0, bytes.length, loader, null);
        System.out.println(guest.getConstructor().newInstance() + " " + (guest.getClassLoader() == loader));
    }

    static byte[] file(String nested) throws IOException {
        try (InputStream in = TrustedDefinitions.class.getResourceAsStream("TrustedDefinitions$" + nested + ".class")) {
            return in.readAllBytes();
        }
    }

    /** Changes one text of the constant pool, which starts with its length. */
    static byte[] renamed(byte[] file, String from, String to) {
        String text = new String(file, StandardCharsets.ISO_8859_1);
        text = text.replace((char) from.length() + from, (char) to.length() + to);
        return text.getBytes(StandardCharsets.ISO_8859_1);
    }
}
