package cortado.runtime.text;

import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.Arrays;
import java.util.Locale;

/**
 * Decides which locales have data in a module: those whose objects it holds from the start. They are the constants of
 * {@code Locale} that the program uses, those that it makes from constants, and those that a literal like
 * {@code de-CH} names. Each table of locale data fills itself from them.
 */
final class Locales {
    private static final String REQUEST = "locale:";
    private static final String[] TAG_SHAPES = {"aa-AA", "aa-Aaaa-AA", "aa-419"};

    private static Locale[] held = {};

    private Locales() {}

    /** Gives what a table has for a locale, which must be something. */
    @Inline
    static <T> T require(T data, Locale locale) {
        if (data == null) {
            throw notLinked(locale);
        }
        return data;
    }

    private static LinkageError notLinked(Locale locale) {
        // The JDK's own way to a language tag is much code.
        String tag = locale.getLanguage() + subtag(locale.getScript()) + subtag(locale.getCountry())
                + subtag(locale.getVariant());
        return NotLinked.error("the locale " + tag + " was not linked; build with --locale " + tag);
    }

    private static String subtag(String part) {
        return part.isEmpty() ? part : "-" + part;
    }

    /** A folded call's result is part of the module, even if nothing uses it. */
    @Fold
    static Object mention(String language, String country, String variant) {
        return Stage.isBuildTime() ? LocalePatch.getInstance(language, country, variant) : held;
    }

    static Locale canonical(Locale locale) {
        for (Locale constant : held) {
            if (constant.equals(locale)) {
                return constant;
            }
        }
        return locale;
    }

    static Locale[] linked() {
        return held.clone();
    }

    @ForEachConstant("held")
    static void hold(Locale locale) {
        if (!Arrays.asList(held).contains(locale)) {
            held = Arrays.copyOf(held, held.length + 1);
            held[held.length - 1] = locale;
        }
    }

    @ForEachConstant(value = "held", skipsJdk = true)
    static void holdNamed(String text) {
        Locale locale = namedBy(text);
        if (locale != null) {
            hold(locale);
        }
    }

    /** The locale that a literal or {@code --locale} asks for, or null. */
    static Locale namedBy(String text) {
        if (isTag(text)) {
            return Locale.forLanguageTag(text.replace('_', '-'));
        }
        return text.startsWith(REQUEST) ? Locale.forLanguageTag(text.substring(REQUEST.length())) : null;
    }

    /** Whether a text is surely meant as a locale. A language by itself, such as {@code id}, is too often a word. */
    private static boolean isTag(String text) {
        for (String shape : TAG_SHAPES) {
            if (shape.length() == text.length() && hasShape(text, shape)) {
                return true;
            }
        }
        return false;
    }

    private static boolean hasShape(String text, String shape) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            char kind = c >= 'a' && c <= 'z' ? 'a' : c >= 'A' && c <= 'Z' ? 'A' : c == '_' ? '-' : c;
            if (kind != shape.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    @Patch("sun/util/locale/BaseLocale")
    static final class BaseLocale {}

    @Patch("sun/util/locale/LocaleExtensions")
    static final class Extensions {}

    /** The ways to make a locale are inlined or folded, so that constant arguments show. */
    @Patch("java/util/Locale")
    static final class LocalePatch {
        @Alias
        private LocalePatch(BaseLocale base, Extensions extensions) {}

        @Alias
        @Inline
        LocalePatch(String language) {}

        @Alias
        @Inline
        LocalePatch(String language, String country) {}

        @Alias
        @Inline
        LocalePatch(String language, String country, String variant) {}

        /** The constructors call this. */
        @Replace
        @Inline
        private static Extensions getCompatibilityExtensions(
                String language, String script, String country, String variant) {
            if (!Stage.isBuildTime()) {
                mention(language, country, variant);
            }
            return impliedExtensions(language, script, country, variant);
        }

        @Original("getCompatibilityExtensions")
        private static native Extensions impliedExtensions(
                String language, String script, String country, String variant);

        @Alias
        @Fold
        @Jdk(since = 19)
        static native Locale of(String language);

        @Alias
        @Fold
        @Jdk(since = 19)
        static native Locale of(String language, String country);

        @Alias
        @Fold
        @Jdk(since = 19)
        static native Locale of(String language, String country, String variant);

        @Alias
        @Fold
        static native Locale forLanguageTag(String tag);

        @Alias
        static native Locale getInstance(String language, String country, String variant);

        /** The JDK's table of constants would link the data of them all. */
        @Replace
        @Cache
        static Locale getInstance(BaseLocale base, Extensions extensions) {
            return Stage.isBuildTime()
                    ? cached(base, extensions)
                    : canonical((Locale) (Object) new LocalePatch(base, extensions));
        }

        @Original("getInstance")
        private static native Locale cached(BaseLocale base, Extensions extensions);
    }
}
