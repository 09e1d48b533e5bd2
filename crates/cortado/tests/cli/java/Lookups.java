import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.reflect.Proxy;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.nio.charset.Charset;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.ServiceLoader;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** Looks up one thing of each kind, by a name that the compiler cannot see. */
public class Lookups {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Label {
        String value();
    }

    public interface Greeter {
        String greet();
    }

    public static class Polite implements Greeter {
        @Override
        public String greet() {
            return "good day";
        }
    }

    static class Base {
        int inherited() {
            return 7;
        }
    }

    @Label("a cup")
    static class Cup extends Base {
        int size = 2;
        volatile int refills;
        long viaHandle = 3;
        int untouched;

        String fill(int[] amounts, String drink) {
            return drink + amounts.length;
        }

        String fill() {
            return "never called";
        }

        static int shots() {
            return 4;
        }
    }

    static class Loaded {}

    record Order(String drink) implements Serializable {}

    enum Roast { LIGHT, DARK }

    /** Gives the text without its hash signs, at run time. */
    static String hidden(String text) {
        return System.nanoTime() == 0 ? "" : text.replace("#", "");
    }

    public static void main(String[] args) throws Throwable {
        Class<?> cup = classes();
        members(cup);
        madeClasses(cup);
        serialization();
        resources();
        library();
        image();
        for (String data : args) {
            System.out.println(exists(data) + " " + Lookups.class.getResource("/" + data));
        }
    }

    static Class<?> classes() throws Exception {
        System.out.println(Lookups.class.getClassLoader().loadClass(hidden("Look#ups$Loaded")));
        System.out.println(exists("optional.Library") + " " + exists(hidden("sun.nio.ch.Gon#e")));
        System.out.println(Roast.valueOf(hidden("DA#RK")));
        Class<?> cup = Class.forName(hidden("Look#ups$Cup"));
        System.out.println(cup.getAnnotation(Label.class).value());
        return cup;
    }

    static boolean exists(String name) {
        try {
            return Class.forName(name) != null;
        } catch (ClassNotFoundException absent) {
            return false;
        }
    }

    @SuppressWarnings({"deprecation", "unchecked"})
    static void members(Class<?> type) throws Throwable {
        Object cup = type.newInstance();
        System.out.println(type.getDeclaredMethod(hidden("fi#ll"), int[].class, String.class)
                .invoke(cup, new int[2], "tea"));
        System.out.println(type.getDeclaredField(hidden("si#ze")).getInt(cup));
        System.out.println(type.getDeclaredFields().length + " fields");
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle inherited = lookup.findVirtual(type, hidden("inher#ited"), MethodType.methodType(int.class));
        System.out.println(inherited.invoke(cup));
        System.out.println(lookup.findVarHandle(type, hidden("via#Handle"), long.class).get(cup));
        var refills = AtomicIntegerFieldUpdater.newUpdater((Class<Object>) type, hidden("ref#ills"));
        System.out.println(refills.addAndGet(cup, 5));
    }

    static void madeClasses(Class<?> cup) throws Throwable {
        Class<?>[] interfaces = {Class.forName(hidden("Look#ups$Greeter")), Cloneable.class};
        Object proxy = Proxy.newProxyInstance(cup.getClassLoader(), interfaces, (self, method, values) -> "proxied");
        System.out.println(((Greeter) proxy).greet());
        MethodType type = MethodType.methodType(int.class);
        MethodHandle shots = MethodHandles.lookup().findStatic(cup, hidden("sh#ots"), type);
        MethodType factory = MethodType.methodType(IntSupplier.class);
        Object lambda = LambdaMetafactory.metafactory(MethodHandles.lookup(), "getAsInt", factory, type, shots, type)
                .getTarget().invoke();
        System.out.println(((IntSupplier) lambda).getAsInt());
    }

    static void serialization() throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(new ArrayList<>(List.of(new Order("mocha"))));
            out.writeObject((Supplier<String> & Serializable) () -> "a lambda");
        }
        ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
        System.out.println(in.readObject() + " " + ((Supplier<?>) in.readObject()).get());
    }

    static void resources() throws Exception {
        URL menu = Lookups.class.getResource(hidden("da#ta/me#nu[1].t#xt"));
        print(menu.openStream());
        JarFile jar = ((JarURLConnection) menu.openConnection()).getJarFile();
        print(jar.getInputStream(jar.getEntry(hidden("da#ta/pri#ces.t#xt"))));
        Locale finnish = Locale.forLanguageTag(hidden("f#i"));
        System.out.println(ResourceBundle.getBundle(hidden("wo#rds"), finnish).getString("cup"));
        System.out.println(ServiceLoader.load(Greeter.class).iterator().next().greet());
    }

    static void print(InputStream in) throws Exception {
        System.out.println(new String(in.readAllBytes(), "UTF-8"));
    }

    static void library() throws Exception {
        System.out.println(Stream.of(hidden("sj#is")).map(Charset::forName).toList());
        System.out.println(MessageDigest.getInstance(hidden("sha3#-256")).digest()[0]);
        System.out.println(String.format(Locale.forLanguageTag(hidden("sv#-SE")), "%.1f", 1.5));
        System.out.println(String.format(Locale.ROOT, hidden("%#tF"), LocalDate.of(2020, 1, 2)));
        System.out.println("α".matches(hidden("\\#p{IsGreek}")));
    }

    static void image() throws Exception {
        Path root = FileSystems.getFileSystem(URI.create(hidden("jr#t:/"))).getPath(hidden("/mod#ules/java.base"));
        System.out.println(Files.readAllBytes(root.resolve(hidden("java/io/Flush#able.class")))[0]);
        System.out.println(Files.exists(root.resolve(hidden("java/ma#th/Gone.class"))));
        System.out.println(Object.class.getResourceAsStream(hidden("Runn#able.class")).read());
        System.out.println(ClassLoader.getSystemResource(hidden("java/te#xt/Gone.class")));
        try (ModuleReader reader = ModuleFinder.ofSystem().find(hidden("java.s#ql")).get().open()) {
            System.out.println(reader.open(hidden("java/sql/Wrap#per.class")).get().read());
        }
    }
}
