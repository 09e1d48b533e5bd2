package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.Table;
import cortado.runtime.link.Alias;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.util.Arrays;
import java.util.Locale;
import java.util.ResourceBundle;

/**
 * Keeps the names of all locales and currencies, and {@code MessageFormat} with every other format in its wake, out of
 * programs that only format dates and numbers.
 */
final class DisplayNames {
    private static final Table<Locale, String> OF_LINKED_LOCALES = new Table<>();

    private DisplayNames() {}

    /** The name in the language that was the default when the program started. */
    static String of(Locale locale) {
        String name = OF_LINKED_LOCALES.get(locale);
        return name == null ? locale.toString() : name;
    }

    @ForEachConstant("OF_LINKED_LOCALES")
    static void link(Locale locale) {
        OF_LINKED_LOCALES.add(locale, locale.getDisplayName());
    }

    @Patch("java/text/SimpleDateFormat")
    @Jdk(since = 23)
    static final class DateFormatPatch {
        @Redirect("java/util/Locale")
        static String getDisplayName(Locale locale) {
            return of(locale);
        }
    }

    @Patch("java/text/DecimalFormat")
    @Jdk(since = 23)
    static final class NumberFormatPatch {
        @Redirect("java/util/Locale")
        static String getDisplayName(Locale locale) {
            return of(locale);
        }
    }

    @Patch("java/text/CompactNumberFormat")
    @Jdk(since = 23)
    static final class CompactNumberFormatPatch {
        @Redirect("java/util/Locale")
        static String getDisplayName(Locale locale) {
            return of(locale);
        }
    }

    @Patch("java/text/ListFormat")
    @Jdk(since = 23)
    static final class ListFormatPatch {
        @Redirect("java/util/Locale")
        static String getDisplayName(Locale locale) {
            return of(locale);
        }
    }

    @Patch("java/text/MessageFormat")
    @Jdk(since = 23)
    static final class MessageFormatPatch {
        @Redirect("java/util/Locale")
        static String getDisplayName(Locale locale) {
            return of(locale);
        }
    }

    /** The JDK's methods load the names of all zones. Any program that has the names of months can reach them. */
    @Patch("java/text/DateFormatSymbols")
    static final class DateSymbolsPatch {
        @Alias
        private Locale locale;

        @Alias
        private String[] eras;

        @Alias
        private String[] months;

        @Alias
        private String[] shortMonths;

        @Alias
        private String[] weekdays;

        @Alias
        private String[] shortWeekdays;

        @Alias
        private String[] ampms;

        @Alias
        private String localPatternChars;

        /** Null while they are those of the locale and have not been loaded. */
        @Alias
        private String[][] zoneStrings;

        @Replace
        @Override
        public boolean equals(Object other) {
            if (this == other || other == null || getClass() != other.getClass()) {
                return this == other;
            }
            DateSymbolsPatch that = (DateSymbolsPatch) other;
            if (!Arrays.deepEquals(namesWithoutZones(), that.namesWithoutZones())) {
                return false;
            }
            if (zoneStrings == null && that.zoneStrings == null && locale.equals(that.locale) && !isSubclassObject()) {
                return true;
            }
            Features.requireZoneFormats();
            return hasSameNames(other);
        }

        @Original("equals")
        private native boolean hasSameNames(Object other);

        @Alias
        private native boolean isSubclassObject();

        /** The value is not specified, and differs from the JDK's. */
        @Replace
        @Override
        public int hashCode() {
            return Arrays.deepHashCode(namesWithoutZones());
        }

        private Object[] namesWithoutZones() {
            return new Object[] {eras, months, shortMonths, weekdays, shortWeekdays, ampms, localPatternChars};
        }
    }

    /** CLDR's patterns for the names of zones have one place for one string. */
    @Patch("sun/util/cldr/CLDRTimeZoneNameProviderImpl")
    static final class ZoneNamesPatch {
        @Redirect("java/text/MessageFormat")
        static String format(String pattern, Object[] arguments) {
            return pattern.replace("{0}", (String) arguments[0]);
        }
    }

    @Patch("java/util/Currency")
    static final class CurrencyPatch {
        @Alias
        private String currencyCode;

        @Replace
        String getDisplayName(Locale locale) {
            ResourceBundle names = (ResourceBundle) (Object) LocaleBundles.CURRENCY_NAMES.get(locale);
            String key = currencyCode.toLowerCase(Locale.ROOT);
            return names.containsKey(key) ? names.getString(key) : currencyCode;
        }
    }
}
