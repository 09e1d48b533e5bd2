package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Classes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.ResourceBundle;
import java.util.Set;
import java.util.spi.LocaleServiceProvider;
import java.util.stream.Stream;

/** The JDK's own locale providers, wired together directly and fed from {@link LocaleBundles}. */
final class LocaleAdapters {
    private static final Cldr CLDR = new Cldr();
    private static final Legacy LEGACY = new Legacy();
    private static final Table<Locale, Locale[]> CANDIDATES = new Table<>();

    private LocaleAdapters() {}

    /** The locales whose data this one inherits, from itself to the root. */
    static List<Locale> candidates(Locale locale) {
        if (Stage.isBuildTime()) {
            link(locale);
        }
        return new ArrayList<>(Arrays.asList(Locales.require(CANDIDATES.get(locale.stripExtensions()), locale)));
    }

    @ForEachConstant("CANDIDATES")
    @Cache
    static void link(Locale locale) {
        Locale plain = locale.stripExtensions();
        if (CANDIDATES.get(plain) == null) {
            CANDIDATES.add(plain, CLDR.findCandidates("", plain).toArray(new Locale[0]));
        }
    }

    @Patch("sun/util/locale/provider/LocaleProviderAdapter$Type")
    static final class Kind {
        @Alias
        static Kind CLDR;
    }

    @Patch("sun/util/locale/provider/LocaleProviderAdapter")
    abstract static class Adapter {
        @Replace
        @Inline
        static Adapter forType(Kind kind) {
            return kind == Kind.CLDR ? CLDR : LEGACY;
        }

        @Replace
        static Adapter getResourceBundleBased() {
            return CLDR;
        }

        /** CLDR has rules for neither sorting nor breaking text. */
        @Replace
        @Inline
        static Adapter getAdapter(Class<?> provider, Locale locale) {
            Objects.requireNonNull(locale);
            boolean isLegacy = provider == java.text.spi.CollatorProvider.class
                    || provider == java.text.spi.BreakIteratorProvider.class;
            return isLegacy ? LEGACY : CLDR;
        }

        @Alias
        abstract LocaleServiceProvider getLocaleServiceProvider(Class<?> provider);
    }

    @Patch("sun/util/locale/provider/JRELocaleProviderAdapter")
    static class Legacy extends Adapter {
        @Alias
        Legacy() {}

        /** Providers use these only to say which locales they support, and nothing asks. */
        @Replace
        Set<String> getLanguageTagSet(String category) {
            return Collections.emptySet();
        }

        @Alias
        @Override
        native LocaleServiceProvider getLocaleServiceProvider(Class<?> provider);
    }

    @Patch("sun/util/cldr/CLDRLocaleProviderAdapter")
    static final class Cldr extends Legacy {
        @Replace
        Cldr() {}

        @Replace
        List<Locale> getCandidateLocales(String baseName, Locale locale) {
            return candidates(locale);
        }

        @Original("getCandidateLocales")
        native List<Locale> findCandidates(String baseName, Locale locale);
    }

    @Patch("sun/util/locale/provider/LocaleServiceProviderPool$LocalizedObjectGetter")
    interface Getter {
        @Alias
        Object getObject(LocaleServiceProvider provider, Locale locale, String key, Object[] parameters);
    }

    @Patch("sun/util/locale/provider/LocaleServiceProviderPool")
    static final class PoolPatch {
        @Alias
        private Class<?> providerClass;

        @Replace
        private Object getLocalizedObjectImpl(
                Getter getter, Locale locale, boolean isObject, String key, Object[] parameters) {
            Objects.requireNonNull(locale);
            Object found = getter.getObject(CLDR.getLocaleServiceProvider(providerClass), locale, key, parameters);
            return found != null
                    ? found
                    : getter.getObject(LEGACY.getLocaleServiceProvider(providerClass), locale, key, parameters);
        }
    }

    @Patch("sun/util/resources/LocaleData")
    static final class LocaleDataPatch {
        @Alias
        private Kind type;

        @Replace
        LocaleBundles.Bundle getNumberFormatData(Locale locale) {
            return LocaleBundles.NUMBERS.get(locale);
        }

        @Replace
        LocaleBundles.Bundle getDateFormatData(Locale locale) {
            return LocaleBundles.DATES.get(locale);
        }

        @Replace
        LocaleBundles.Bundle getCalendarData(Locale locale) {
            return LocaleBundles.WEEKS.get(locale);
        }

        @Replace
        LocaleBundles.OpenList getCurrencyNames(Locale locale) {
            return (LocaleBundles.OpenList) LocaleBundles.CURRENCIES.get(locale);
        }

        @Replace
        LocaleBundles.OpenList getLocaleNames(Locale locale) {
            if (!Stage.isBuildTime()) {
                // The pattern that joins the parts of a name has a choice.
                TypedMessages.link();
            }
            return (LocaleBundles.OpenList) LocaleBundles.LOCALE_NAMES.get(locale);
        }

        @Replace
        LocaleBundles.ZoneNames getTimeZoneNames(Locale locale) {
            if (!Stage.isBuildTime()) {
                Features.linkZoneFormats();
            }
            LocaleBundles names = type == Kind.CLDR ? LocaleBundles.ZONE_NAMES : LocaleBundles.OLD_ZONE_NAMES;
            return (LocaleBundles.ZoneNames) names.get(locale);
        }

        @Replace
        LocaleBundles.Bundle getCollationData(Locale locale) {
            return LocaleBundles.COLLATION.get(locale);
        }

        /** Only the rules for breaking text are left to come this way, and only at build time. */
        @Replace
        static LocaleBundles.Bundle getBundle(String baseName, Locale locale) {
            LocaleBundles.Bundle root = (LocaleBundles.Bundle) Classes.instantiate(baseName);
            String thaiName = baseName.replace(".Break", ".ext.Break") + "_th";
            if (!BreakIterators.isThai(locale) || Classes.find(thaiName) == null) {
                return root;
            }
            LocaleBundles.Bundle thai = (LocaleBundles.Bundle) Classes.instantiate(thaiName);
            thai.parent = root;
            return thai;
        }
    }

    /** Only {@code ofLocalizedPattern} needs the patterns for skeletons, which are most of the data for dates. */
    @Patch("sun/util/locale/provider/LocaleResources")
    @Jdk(since = 19)
    static final class SkeletonsPatch {
        @Alias
        private Locale locale;

        @Replace
        private String matchSkeleton(String skeleton, String calendar) {
            ResourceBundle patterns = (ResourceBundle) (Object) LocaleBundles.SKELETONS.get(locale);
            String prefix = "gregory".equals(calendar) ? "" : calendar + ".";
            for (String candidate : possibleInferred(skeleton).toList()) {
                String key = prefix + "DateFormatItem." + candidate;
                if (patterns.containsKey(key)) {
                    return patterns.getString(key);
                }
            }
            return null;
        }

        @Alias
        private native Stream<String> possibleInferred(String skeleton);
    }

    /** Its mapping of Chinese locales would link their data into every program that names a time zone. */
    @Patch("sun/util/cldr/CLDRTimeZoneNameProviderImpl")
    @Jdk(until = 22)
    static final class ZoneNameProviderPatch {
        @Replace
        private Locale mapChineseLocale(Locale locale) {
            return locale;
        }
    }
}
