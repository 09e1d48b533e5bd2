// Covers the state of class loaders (assertions, packages, cached bundles), and the bundles that a loader supplies.
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.util.ListResourceBundle;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.ResourceBundle;
import java.util.ResourceBundle.Control;

@SuppressWarnings("deprecation")
public class LoadersAndBundles extends ClassLoader {
    static int loads;

    public static class Counted extends ListResourceBundle {
        private final int load = ++loads;

        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"load", load}, {"cancel", "Cancel"}};
        }
    }

    public static class Counted_iw extends ListResourceBundle {
        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"cancel", "bitul"}};
        }
    }

    public static class Dialog extends ListResourceBundle {
        public Dialog() {
            setParent(new Counted());
        }

        @Override
        protected Object[][] getContents() {
            return new Object[][] {{"title", "Save"}};
        }
    }

    static class Expiring extends Control {
        long timeToLive;
        boolean hasChanged;

        @Override
        public long getTimeToLive(String name, Locale locale) {
            return timeToLive;
        }

        @Override
        public boolean needsReload(
                String name, Locale locale, String format, ClassLoader loader, ResourceBundle bundle, long time) {
            return hasChanged;
        }
    }

    public static void main(String[] args) throws Exception {
        caching();
        ResourceBundle dialog = ResourceBundle.getBundle("LoadersAndBundles$Dialog");
        System.out.println(dialog.getString("title") + " " + dialog.getString("cancel"));
        System.out.println(ResourceBundle.getBundle("LoadersAndBundles$Counted", new Locale("he")).getString("cancel"));
        LoadersAndBundles own = new LoadersAndBundles();
        System.out.println(ResourceBundle.getBundle("plugin", Locale.GERMAN, own).getString("path"));
        try {
            ResourceBundle.getBundle("plugin", Locale.GERMAN);
        } catch (MissingResourceException e) {
            System.out.println(e.getMessage());
        }
        own.packages(args.length);
        assertions(own);
    }

    static void caching() {
        System.out.println(load(null) + " " + load(null));
        ResourceBundle.clearCache();
        System.out.println(load(null));
        Expiring control = new Expiring();
        control.timeToLive = Control.TTL_DONT_CACHE;
        ResourceBundle.clearCache();
        System.out.println(load(control) + " " + load(control));
        control.timeToLive = 0;
        System.out.println(load(control) + " " + load(control));
        control.hasChanged = true;
        System.out.println(load(control));
    }

    static Object load(Control control) {
        String name = "LoadersAndBundles$Counted";
        return (control == null ? ResourceBundle.getBundle(name) : ResourceBundle.getBundle(name, Locale.ROOT, control))
                .getObject("load");
    }

    @Override
    protected URL findResource(String path) {
        URLStreamHandler handler = new URLStreamHandler() {
            @Override
            protected URLConnection openConnection(URL url) {
                return new URLConnection(url) {
                    @Override
                    public void connect() {}

                    @Override
                    public InputStream getInputStream() {
                        return new ByteArrayInputStream(("path=" + path).getBytes());
                    }
                };
            }
        };
        try {
            return new URL("made", null, -1, path, handler);
        } catch (MalformedURLException e) {
            throw new AssertionError(e);
        }
    }

    void packages(int zero) {
        System.out.println(getDefinedPackage("plugin") + " " + getDefinedPackages().length);
        Package defined = definePackage("plugin", null, "2.0", null, "Plugin", "1.4", null, null);
        System.out.println((getPackage("plugin") == defined) + " " + defined.getImplementationVersion() + " "
                + defined.isCompatibleWith("1.9") + " " + getDefinedPackages().length);
        try {
            definePackage("plugin", null, null, null, null, null, null, null);
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
        System.out.println(Package.getPackage("java.io".substring(zero)) + " " + Package.getPackage("plugin") + " "
                + (getPackage("") == LoadersAndBundles.class.getPackage()) + " " + getDefinedPackage("java.io"));
    }

    static void assertions(ClassLoader own) {
        for (ClassLoader loader : new ClassLoader[] {own, own.getParent()}) {
            loader.setDefaultAssertionStatus(true);
            loader.setPackageAssertionStatus(null, true);
            loader.setClassAssertionStatus("LoadersAndBundles$Dialog", false);
            for (Class<?> type : new Class<?>[] {Counted.class, Dialog.class, String.class}) {
                System.out.print(type.desiredAssertionStatus() + " ");
            }
            loader.clearAssertionStatus();
        }
        System.out.println();
    }
}
