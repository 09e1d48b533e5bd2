// Covers classes, loaders, modules, resources and charsets that are found by name, constant or not.
import java.lang.reflect.Array;
import java.nio.charset.Charset;
import java.util.*;

public class LookupsByName {
    static class Lazy {
        static {
            System.out.println("initialised");
        }
    }

    static class Delegating extends ClassLoader {
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            throw new ClassNotFoundException("nor here: " + name);
        }
    }

    public static class Labels extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"yes", "yes"}, {"ok", "OK"}};
        }
    }

    public static class Labels_de extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"yes", "ja"}};
        }
    }

    public static void main(String[] args) throws Exception {
        ClassLoader loader = LookupsByName.class.getClassLoader();
        System.out.println(Class.forName("LookupsByName$Lazy", false, loader));
        for (String name : List.of("LookupsByName$Lazy", "java.util.BitSet", "[[I", "[Ljava.lang.String;", "no.Such")) {
            try {
                Class<?> type = Class.forName(name);
                System.out.println(type + " " + type.getModule().getName() + " " + (type.getClassLoader() == loader));
                System.out.println(new Delegating().loadClass(name) == type);
            } catch (ClassNotFoundException e) {
                System.out.println(e);
            }
        }
        System.out.println(loader.getName() + " " + loader.getParent().getName() + " " + List.class.getPackage());
        System.out.println(Thread.currentThread().getContextClassLoader() == ClassLoader.getSystemClassLoader());
        System.out.println(LookupsByName.class.getResourceAsStream("absent.txt") + " " + loader.getResource("absent"));
        System.out.println(ServiceLoader.load(Runnable.class).findFirst());

        for (String name : List.of("utf-16le", "Cp1251", "ISO-8859-" + (15 + args.length), "Shift_JIS", "IBM037")) {
            Charset charset = Charset.forName(name);
            System.out.println(charset + " " + Arrays.toString("aЖ€あ".getBytes(charset)));
        }
        System.out.println(Charset.isSupported("none" + args.length) + " " + Charset.defaultCharset());

        for (Locale locale : List.of(Locale.GERMANY, Locale.ITALY)) {
            ResourceBundle labels = ResourceBundle.getBundle("LookupsByName$Labels", locale);
            System.out.println(labels.getLocale() + " " + labels.getString("yes") + " " + labels.getString("ok"));
        }

        Object array = Array.newInstance(long.class, 2);
        Array.set(array, 0, 'a');
        Array.setInt(array, 1, -1);
        System.out.println(Array.get(array, 0) + " " + Array.getDouble(array, 1));
        try {
            Array.getInt(array, 0);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
