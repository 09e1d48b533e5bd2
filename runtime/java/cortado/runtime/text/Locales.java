package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.util.Arrays;
import java.util.Locale;

/**
 * Decides which locales have data in a module: those whose objects it holds from the start. They are the constants of
 * {@code Locale} that the program uses, those that it makes from constants, and those that a literal like
 * {@code de-CH} names. Each table of locale data fills itself from them.
 */
final class Locales {
    private static Locale[] held = {};

    /** The same locales, for a quick test at build time. */
    private static final Table<Locale, Locale> SEEN = new Table<>();

    private Locales() {}

    /** Gives what a table has for a locale, which must be something. */
    @Inline
    static <T> T require(T data, Locale locale) {
        if (data == null) {
            throw LocaleRequests.notLinked(locale);
        }
        return data;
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
        if (SEEN.get(locale) == null) {
            SEEN.add(locale, locale);
            held = Arrays.copyOf(held, held.length + 1);
            held[held.length - 1] = locale;
        }
    }

    @ForEachConstant(value = "held", skipsJdk = true, containing = {"-", "_", "locale:"})
    static void holdNamed(String text) {
        for (Locale locale : LocaleRequests.namedBy(text)) {
            hold(locale);
        }
    }

    @Patch("sun/util/locale/BaseLocale")
    static final class BaseLocale {}

    @Patch("sun/util/locale/LocaleExtensions")
    static final class Extensions {
        @Alias
        String id;
    }

    /** The ways to make a locale are inlined or folded, so that constant arguments show. */
    @Patch("java/util/Locale")
    static final class LocalePatch {
        @Alias
        Extensions localeExtensions;

        @Alias
        private LocalePatch(BaseLocale base, Extensions extensions) {}

        @Alias
        @WithCaller
        LocalePatch(String language) {}

        @Inline
        LocalePatch(String language, Class<?> caller) {
            this(language, "", "");
            NearbyLanguages.linkIfComputed(language, caller);
        }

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
        @WithCaller
        @Jdk(since = 19)
        static native Locale of(String language);

        @Inline
        @Jdk(since = 19)
        static Locale of(String language, Class<?> caller) {
            NearbyLanguages.linkIfComputed(language, caller);
            return of(language, "", "");
        }

        @Alias
        @Fold
        @Jdk(since = 19)
        static native Locale of(String language, String country);

        @Alias
        @Fold
        @Jdk(since = 19)
        static native Locale of(String language, String country, String variant);

        @Replace
        @WithCaller
        static Locale forLanguageTag(String tag) {
            return parse(tag);
        }

        @Inline
        static Locale forLanguageTag(String tag, Class<?> caller) {
            NearbyLanguages.linkIfComputed(tag, caller);
            return parse(tag);
        }

        @Original("forLanguageTag")
        @Fold
        private static native Locale parse(String tag);

        @Alias
        static native Locale getInstance(
                String language, String script, String country, String variant, Extensions extensions);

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
