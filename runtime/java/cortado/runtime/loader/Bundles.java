package cortado.runtime.loader;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.MissingResourceException;
import java.util.Objects;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;

/** Resource bundles. At run time there are those whose base name is a literal, for the locales that are linked. */
final class Bundles {
    private static final ResourceBundle.Control CONTROL =
            ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT);
    private static final Table<String, ClassAction> FACTORIES = new Table<>();
    private static final Table<String, BundlePatch> LOADED = new Table<>();

    // What the hooks have seen so far.
    private static final List<String> BASE_NAMES = new ArrayList<>();
    private static final List<Locale> LOCALES = new ArrayList<>();

    private Bundles() {}

    @RunTimeOnly
    static BundlePatch find(String baseName, Locale locale) {
        BundlePatch bundle = chain(Objects.requireNonNull(baseName), locale);
        if (bundle == null || bundle.locale.equals(Locale.ROOT) && !locale.equals(Locale.ROOT)) {
            bundle = chain(baseName, Locale.getDefault());
        }
        if (bundle == null) {
            throw missing(baseName, locale);
        }
        return bundle;
    }

    static MissingResourceException missing(String baseName, Locale locale) {
        String message = "Can't find bundle for base name " + baseName + ", locale " + locale;
        return new MissingResourceException(message, baseName + "_" + locale, "");
    }

    /** The most specific bundle for a locale, with its parents; null if there is none. */
    private static BundlePatch chain(String baseName, Locale locale) {
        List<Locale> candidates = CONTROL.getCandidateLocales(baseName, locale);
        BundlePatch found = null;
        for (int i = candidates.size() - 1; i >= 0; i--) {
            String name = CONTROL.toBundleName(baseName, candidates.get(i));
            BundlePatch bundle = LOADED.get(name);
            if (bundle == null && (bundle = (BundlePatch) create(name)) != null) {
                LOADED.add(name, bundle.adopt(baseName, candidates.get(i), found));
            }
            found = bundle != null ? bundle : found;
        }
        return found;
    }

    private static Object create(String name) {
        Object bundle = ofClass(name);
        if (bundle == null && (bundle = ofProperties(name)) == null) {
            Classes.refuseIfUnlinked(name);
        }
        return bundle;
    }

    /** Null if there is none, as with {@link #ofProperties}. */
    static Object ofClass(String name) {
        ClassAction factory = FACTORIES.get(name);
        return factory == null ? null : factory.run();
    }

    static Object ofProperties(String name) {
        InputStream properties = Resources.open(pathOf(name));
        if (properties == null) {
            return null;
        }
        try {
            return new PropertyResourceBundle(properties);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String pathOf(String name) {
        return name.replace('.', '/') + ".properties";
    }

    @ForEachConstant("FACTORIES")
    static void linkBaseName(String literal) {
        if ((hasFile(literal, "") || hasFile(literal, "_en")) && link(literal) | link(literal + "_en")) {
            BASE_NAMES.add(literal);
            LOCALES.forEach(locale -> link(literal, locale));
        }
    }

    /** Nearly every literal fails this, which is far quicker than interpreting the search. */
    @BuildTime("hasBundleFile")
    private static native boolean hasFile(String baseName, String suffix);

    @ForEachConstant("FACTORIES")
    static void linkClassName(Class<?> type) {
        if (ClassPatch.of(type).isApplication()) {
            linkBaseName(type.getName());
        }
    }

    @ForEachConstant("FACTORIES")
    static void linkLocale(Locale locale) {
        LOCALES.add(locale);
        BASE_NAMES.forEach(baseName -> link(baseName, locale));
    }

    private static void link(String baseName, Locale locale) {
        for (Locale candidate : CONTROL.getCandidateLocales(baseName, locale)) {
            link(CONTROL.toBundleName(baseName, candidate));
        }
    }

    /** Says whether there is such a bundle. */
    private static boolean link(String name) {
        Class<?> type = Classes.find(name);
        if (type != null && ResourceBundle.class.isAssignableFrom(type)) {
            FACTORIES.add(name, BuildTimeObjects.factory(type));
            return true;
        }
        boolean exists = Resources.find(pathOf(name)) != null;
        if (exists) {
            Resources.linkExactly(pathOf(name));
        }
        return exists;
    }

    /** The way in for the JDK's other modules. */
    @Patch("java/util/ResourceBundle$1")
    static final class SharedAccessPatch {
        @Replace
        BundlePatch getBundle(String baseName, Locale locale, Module module) {
            return find(baseName, locale);
        }
    }

    @Patch("java/util/ResourceBundle")
    static final class BundlePatch {
        @Alias
        String name;

        @Alias
        Locale locale;

        @Alias
        BundlePatch parent;

        BundlePatch adopt(String baseName, Locale ownLocale, BundlePatch ownParent) {
            name = baseName;
            locale = ownLocale;
            parent = ownParent;
            return this;
        }

        @Replace
        static BundlePatch getBundle(String baseName) {
            return find(baseName, Locale.getDefault());
        }

        @Replace
        static BundlePatch getBundle(String baseName, Locale locale) {
            return find(baseName, locale);
        }

        @Replace
        static BundlePatch getBundle(String baseName, Locale locale, ClassLoader loader) {
            Objects.requireNonNull(loader);
            return find(baseName, locale);
        }

        @Replace
        static BundlePatch getBundle(String baseName, Module module) {
            return getBundle(baseName, Locale.getDefault(), module);
        }

        @Replace
        static BundlePatch getBundle(String baseName, Locale locale, Module module) {
            Objects.requireNonNull(module);
            return find(baseName, locale);
        }
    }
}
