package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.host.Environment;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.util.Locale;

/**
 * Makes the default locale the linked one that is nearest to the host's. Only the JDK's initialisers see the default
 * at build time, where it is English or what {@code -D} gave; the application's may not read the fields that hold it.
 */
public final class DefaultLocale {
    private static final String[] PROPERTIES = {"language", "country", "region", "script", "variant"};

    /** Whether the host has a say. If not, nothing that reads its settings is linked. */
    @Cache
    private static boolean hasAlternative;

    private static boolean isAdopted;

    private DefaultLocale() {}

    @ForEachConstant("hasAlternative")
    static void findAlternative(Locale locale) {
        if (!hasAlternative && isAlternative(locale)) {
            hasAlternative = true;
        }
    }

    @ForEachConstant(value = "hasAlternative", skipsJdk = true, containing = {"-", "_", "locale:"})
    static void findNamedAlternative(String literal) {
        for (Locale locale : LocaleRequests.namedBy(literal)) {
            findAlternative(locale);
        }
    }

    /** Whether a linked locale can take the place of English as the default. */
    static boolean isAlternative(Locale locale) {
        if (locale.getLanguage().isEmpty() || locale.equals(Locale.ENGLISH)) {
            return false;
        }
        for (String property : PROPERTIES) {
            String key = "user." + property;
            if (SystemProperties.isGiven(key)
                    || SystemProperties.isGiven(key + ".format")
                    || SystemProperties.isGiven(key + ".display")) {
                return false;
            }
        }
        return true;
    }

    /** The default that the host asks for, or null to keep the one from build time. */
    public static Locale ofHost() {
        return hasAlternative ? ofHost("LC_MESSAGES") : null;
    }

    /** The JDK takes its default from {@code LC_MESSAGES}, and the one for formats from {@code LC_CTYPE}. */
    private static Locale ofHost(String category) {
        String name = Environment.firstOf("LC_ALL", category, "LANG");
        name = name != null ? name : Environment.systemLocale();
        return name == null ? null : nearest(subtags(name));
    }

    /** Turns a POSIX name such as {@code de_CH.UTF-8}, or a language tag, into {@code -de-CH-}. */
    private static String subtags(String name) {
        StringBuilder subtags = new StringBuilder("-");
        for (int i = 0; i < name.length() && name.charAt(i) != '.' && name.charAt(i) != '@'; i++) {
            subtags.append(name.charAt(i) == '_' ? '-' : name.charAt(i));
        }
        return subtags.append('-').toString();
    }

    /** The linked locale of that language whose country, and then script, fit best; null if there is none. */
    private static Locale nearest(String subtags) {
        Locale nearest = null;
        int best = -1;
        for (Locale locale : Locales.linked()) {
            int score = 3 * fit(locale.getCountry(), subtags) + fit(locale.getScript(), subtags);
            boolean isPlain = locale.getVariant().isEmpty() && !locale.hasExtensions();
            if (score > best && isPlain && subtags.startsWith("-" + locale.getLanguage() + "-")) {
                nearest = locale;
                best = score;
            }
        }
        return nearest;
    }

    private static int fit(String subtag, String subtags) {
        return subtag.isEmpty() ? 1 : subtags.contains("-" + subtag + "-") ? 2 : 0;
    }

    @Inline
    static void adoptOnce() {
        if (!Stage.isBuildTime() && hasAlternative && !isAdopted) {
            adopt();
        }
    }

    private static void adopt() {
        isAdopted = true;
        Locale display = ofHost();
        Locale format = ofHost("LC_CTYPE");
        LocalePatch.defaultFormatLocale = format != null ? format : LocalePatch.defaultLocale;
        LocalePatch.defaultLocale = display != null ? display : LocalePatch.defaultLocale;
        LocalePatch.defaultDisplayLocale = LocalePatch.defaultLocale;
    }

    /** Links {@code en-US}, the commonest setting, for an application that looks at the default itself. */
    @Fold
    static Locale linkCommonest(Class<?> caller) {
        return Stage.isBuildTime() && ClassPatch.of(caller).isApplication() ? Locale.US : null;
    }

    @Patch("java/util/Locale")
    static final class LocalePatch {
        @Alias
        static Locale defaultLocale;

        @Alias
        static Locale defaultDisplayLocale;

        @Alias
        static Locale defaultFormatLocale;

        @Replace
        @WithCaller
        static Locale getDefault() {
            adoptOnce();
            return defaultLocale;
        }

        @Inline
        static Locale getDefault(Class<?> caller) {
            linkCommonest(caller);
            adoptOnce();
            return defaultLocale;
        }

        @Replace
        @WithCaller
        static Locale getDefault(Locale.Category category) {
            adoptOnce();
            return storedDefault(category);
        }

        @Inline
        static Locale getDefault(Locale.Category category, Class<?> caller) {
            linkCommonest(caller);
            adoptOnce();
            return storedDefault(category);
        }

        @Original("getDefault")
        private static native Locale storedDefault(Locale.Category category);

        @Alias
        @Fold
        private static native Locale initDefault(Locale.Category category);

        @Replace
        static void setDefault(Locale.Category category, Locale locale) {
            adoptOnce();
            SimpleFormats.mayHaveOtherDigits = true;
            storeDefault(category, locale);
        }

        @Original("setDefault")
        private static native void storeDefault(Locale.Category category, Locale locale);
    }
}
