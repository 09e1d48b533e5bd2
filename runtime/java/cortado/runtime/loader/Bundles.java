package cortado.runtime.loader;

import cortado.runtime.Advice;
import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.reflect.ReflectionMisses;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.PropertyResourceBundle;
import java.util.ResourceBundle;

/** Links the resource bundles whose base name is a literal, for the locales that are linked, and makes them. */
final class Bundles {
    static final ResourceBundle.Control CONTROL =
            ResourceBundle.Control.getControl(ResourceBundle.Control.FORMAT_DEFAULT);
    private static final Table<String, ClassAction> FACTORIES = new Table<>();

    /** The classes that have the name of a bundle, but are none. */
    private static final Table<String, String> NAMESAKES = new Table<>();

    /** For the JDK's bundles that are linked, the names of their translations. */
    private static final Table<String, String> TRANSLATIONS = new Table<>();

    // What the hooks have seen so far.
    private static final List<String> BASE_NAMES = new ArrayList<>();
    private static final List<Locale> LOCALES = new ArrayList<>();

    /** The base names that the program is certain to ask for, which may be those of hidden files or credentials. */
    private static final List<String> CONSTANT_NAMES = new ArrayList<>();

    private Bundles() {}

    /** Null if there is no such bundle in this format. */
    static ResourceBundle create(String name, String format, ClassLoader loader) throws IOException {
        if (format.equals("java.class")) {
            ClassAction factory = FACTORIES.get(name);
            return factory == null ? null : (ResourceBundle) factory.run();
        }
        if (!format.equals("java.properties")) {
            throw new IllegalArgumentException("unknown format: " + format);
        }
        try (InputStream properties = loader.getResourceAsStream(pathOf(name))) {
            return properties == null ? null : new PropertyResourceBundle(properties);
        }
    }

    /** For a bundle that could not be made: throws if it exists all the same. */
    static void refuseIfUnlinked(String name, Locale locale) {
        if (TRANSLATIONS.get(name) != null) {
            String problem = "the JDK's bundle " + name + " was not linked";
            throw new Advice().add("--locale", locale + ",common").after(problem);
        }
        // The JDK keeps its bundles in internal packages, which the search checks if it finds nothing.
        if (FACTORIES.get(name) == null && NAMESAKES.get(name) == null && Classes.Known.OF_INPUTS.includes(name)) {
            throw ReflectionMisses.ofClass(name);
        }
    }

    /** The name that a Hebrew, Indonesian or Yiddish bundle had before JDK 17, or null for another language. */
    static String withObsoleteLanguage(String name, Locale locale) {
        String language = locale.getLanguage();
        String old = switch (language) {
            case "he" -> "_iw";
            case "id" -> "_in";
            case "yi" -> "_ji";
            default -> null;
        };
        int at = old == null ? -1 : name.lastIndexOf("_" + language);
        return at < 0 ? null : name.substring(0, at) + old + name.substring(at + old.length());
    }

    private static String pathOf(String name) {
        return name.replace('.', '/') + ".properties";
    }

    @Fold
    static void linkConstant(String baseName) {
        if (Stage.isBuildTime() && baseName != null) {
            CONSTANT_NAMES.add(baseName);
            linkAllLocales(baseName);
        }
    }

    @ForEachConstant("FACTORIES")
    static void linkBaseName(String literal) {
        boolean isLikely = hasFile(literal, "") || hasFile(literal, "_en");
        if (isLikely && link(literal, literal) | link(literal, literal + "_en")) {
            linkAllLocales(literal);
        }
    }

    private static void linkAllLocales(String baseName) {
        BASE_NAMES.add(baseName);
        for (String name : translationsInJdk(baseName)) {
            TRANSLATIONS.add(name, name);
        }
        link(baseName, baseName);
        LOCALES.forEach(locale -> link(baseName, locale));
    }

    @BuildTime("jdkBundles")
    private static native String[] translationsInJdk(String baseName);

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
            String name = CONTROL.toBundleName(baseName, candidate);
            String oldName = withObsoleteLanguage(name, candidate);
            if (!link(baseName, name) && oldName != null) {
                link(baseName, oldName);
            }
        }
    }

    /** Says whether there is such a bundle. */
    private static boolean link(String baseName, String name) {
        Class<?> type = Classes.find(name);
        boolean isClass = type != null && ResourceBundle.class.isAssignableFrom(type);
        boolean isFile = Resources.find(pathOf(name)) != null;
        if (isClass) {
            FACTORIES.add(name, BuildTimeObjects.factory(type));
        } else if (isFile && CONSTANT_NAMES.contains(baseName)) {
            Resources.linkExactly(pathOf(name));
        } else if (isFile) {
            Resources.linkOnGuess(pathOf(name));
        }
        if (type != null && !isClass && (BASE_NAMES.contains(baseName) || ClassPatch.of(type).isApplication())) {
            NAMESAKES.add(name, name);
        }
        return isClass || isFile;
    }
}
