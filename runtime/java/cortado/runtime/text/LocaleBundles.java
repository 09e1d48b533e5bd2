package cortado.runtime.text;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.Features;
import cortado.runtime.Release;
import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.loader.Classes;
import cortado.runtime.util.ZonePatches.Regions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * One kind of the JDK's locale data, for each linked locale. The JDK keeps it as code that fills arrays; that runs at
 * build time, and the module holds only the arrays.
 */
final class LocaleBundles {
    static final LocaleBundles NUMBERS = new LocaleBundles("sun.text.resources.cldr", "FormatData");
    static final LocaleBundles DATES = new LocaleBundles("sun.text.resources.cldr", "FormatData");
    static final LocaleBundles SKELETONS = new LocaleBundles("sun.text.resources.cldr", "FormatData");
    static final LocaleBundles WEEKS = new LocaleBundles("sun.util.resources.cldr", "CalendarData");
    static final LocaleBundles CURRENCIES = new LocaleBundles("sun.util.resources.cldr", "CurrencyNames");
    static final LocaleBundles CURRENCY_NAMES = new LocaleBundles("sun.util.resources.cldr", "CurrencyNames");
    static final LocaleBundles LOCALE_NAMES = new LocaleBundles("sun.util.resources.cldr", "LocaleNames");
    static final LocaleBundles ZONE_NAMES = new LocaleBundles("sun.util.resources.cldr", "TimeZoneNames");
    static final LocaleBundles OLD_ZONE_NAMES = new LocaleBundles("sun.util.resources", "TimeZoneNames");
    static final LocaleBundles COLLATION = new LocaleBundles("sun.text.resources", "CollationData");

    /** From this JDK on, CLDR's provider derives every name of a zone that exists, and never asks the old one. */
    private static final int CLDR_NAMES_ALL_ZONES = 23;

    private final String packageName;
    private final String name;
    private final Table<Locale, Bundle> linked = new Table<>();

    private LocaleBundles(String packageName, String name) {
        this.packageName = packageName;
        this.name = name;
    }

    @Inline
    Bundle get(Locale locale) {
        Locale plain = locale.stripExtensions();
        return Stage.isBuildTime() ? link(plain) : Locales.require(linked.get(plain), plain);
    }

    @Cache
    private Bundle link(Locale locale) {
        Bundle bundle = null;
        List<Locale> candidates = LocaleAdapters.candidates(locale);
        for (int i = candidates.size() - 1; i >= 0; i--) {
            Bundle known = linked.get(candidates.get(i));
            bundle = known != null ? known : load(candidates.get(i), bundle);
            linked.add(candidates.get(i), bundle);
        }
        linked.add(locale, bundle);
        return bundle;
    }

    /** The bundle of just this locale, or its parent if it has none. */
    private Bundle load(Locale locale, Bundle parent) {
        String simpleName = name + suffix(locale);
        Class<?> type = Classes.find(packageName + "." + simpleName);
        type = type != null ? type : Classes.find(packageName + ".ext." + simpleName);
        if (type == null) {
            return parent;
        }
        Object source = BuildTimeObjects.instantiate(type);
        Object[][] all = source instanceof OpenList open ? open.getContents() : ((ClosedList) source).getContents();
        Object[][] contents = detachLiterals(select(all));
        for (int i = 0; source instanceof ZoneNames && i < contents.length; i++) {
            contents[i][0] = Regions.shared((String) contents[i][0]);
        }
        Bundle bundle = source instanceof ZoneNames ? new ZoneCopy(contents) : new Copy(contents);
        bundle.parent = parent;
        bundle.locale = locale;
        return bundle;
    }

    /** Its strings name nothing that should be linked. */
    @BuildTime("detachLiterals")
    private static native Object[][] detachLiterals(Object[][] contents);

    private static String suffix(Locale locale) {
        if (locale.getScript().isEmpty()) {
            return locale.equals(Locale.ROOT) ? "" : "_" + locale;
        }
        String country = locale.getCountry();
        return "_" + locale.getLanguage() + "_" + locale.getScript() + (country.isEmpty() ? "" : "_" + country);
    }

    private Object[][] select(Object[][] contents) {
        List<Object[]> kept = new ArrayList<>();
        for (Object[] entry : contents) {
            if (needs((String) entry[0])) {
                kept.add(entry);
            }
        }
        return kept.toArray(new Object[0][]);
    }

    /** Several kinds of data share a bundle, and most programs need only one of them. */
    private boolean needs(String key) {
        if (this == NUMBERS || this == DATES || this == SKELETONS) {
            boolean isOfNumbers = Features.has(key, "Number") || key.equals("PluralRules");
            return this == (isOfNumbers ? NUMBERS : Features.has(key, "DateFormatItem.") ? SKELETONS : DATES);
        }
        if (this == CURRENCIES || this == CURRENCY_NAMES) {
            return key.charAt(0) <= 'Z' == (this == CURRENCIES);
        }
        return this != OLD_ZONE_NAMES || Release.feature() < CLDR_NAMES_ALL_ZONES || !Regions.include(key);
    }

    @ForEachConstant("NUMBERS")
    static void linkNumbers(Locale locale) {
        NUMBERS.get(locale);
    }

    @ForEachConstant("DATES")
    static void linkDates(Locale locale) {
        DATES.get(locale);
    }

    @ForEachConstant("SKELETONS")
    static void linkSkeletons(Locale locale) {
        SKELETONS.get(locale);
    }

    @ForEachConstant("WEEKS")
    static void linkWeeks(Locale locale) {
        WEEKS.get(locale);
    }

    @ForEachConstant("CURRENCIES")
    static void linkCurrencies(Locale locale) {
        CURRENCIES.get(locale);
    }

    @ForEachConstant("CURRENCY_NAMES")
    static void linkCurrencyNames(Locale locale) {
        CURRENCY_NAMES.get(locale);
    }

    @ForEachConstant("LOCALE_NAMES")
    static void linkLocaleNames(Locale locale) {
        LOCALE_NAMES.get(locale);
    }

    @ForEachConstant("ZONE_NAMES")
    static void linkZoneNames(Locale locale) {
        ZONE_NAMES.get(locale);
    }

    @ForEachConstant("OLD_ZONE_NAMES")
    static void linkOldZoneNames(Locale locale) {
        OLD_ZONE_NAMES.get(locale);
    }

    @ForEachConstant("COLLATION")
    static void linkCollation(Locale locale) {
        COLLATION.get(locale);
    }

    @Patch("java/util/ResourceBundle")
    abstract static class Bundle {
        @Alias
        Bundle parent;

        @Alias
        Locale locale;
    }

    @Patch("java/util/ListResourceBundle")
    abstract static class ClosedList extends Bundle {
        @Alias
        abstract Object[][] getContents();
    }

    @Patch("sun/util/resources/OpenListResourceBundle")
    abstract static class OpenList extends Bundle {
        @Alias
        abstract Object[][] getContents();
    }

    @Patch("sun/util/resources/TimeZoneNamesBundle")
    abstract static class ZoneNames extends OpenList {}

    private static final class Copy extends OpenList {
        private final Object[][] contents;

        Copy(Object[][] contents) {
            this.contents = contents;
        }

        @Override
        Object[][] getContents() {
            return contents;
        }
    }

    private static final class ZoneCopy extends ZoneNames {
        private final Object[][] contents;

        ZoneCopy(Object[][] contents) {
            this.contents = contents;
        }

        @Override
        Object[][] getContents() {
            return contents;
        }
    }
}
