package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.text.DecimalFormatSymbols;
import java.text.NumberFormat;
import java.util.Calendar;
import java.util.Formatter;
import java.util.Locale;
import java.util.TimeZone;

/** Keeps {@code java.text} and the locale providers out of programs that only format or scan numbers. */
final class FormatterPatches {
    private static final String SYMBOLS = "java/text/DecimalFormatSymbols";
    private static final String NUMBER_FORMAT = "java/text/NumberFormat";

    private FormatterPatches() {}

    @Patch("java/util/Formatter")
    static final class FormatterPatch {
        @Redirect(SYMBOLS)
        static DecimalFormatSymbols getInstance(Locale locale) {
            return NumberSymbols.of(locale);
        }
    }

    @Patch("java/util/Formatter$FormatSpecifier")
    static final class SpecifierPatch {
        @Redirect(SYMBOLS)
        @Jdk(until = 18)
        static DecimalFormatSymbols getInstance(Locale locale) {
            return NumberSymbols.of(locale);
        }

        @Redirect(NUMBER_FORMAT)
        static NumberFormat getNumberInstance(Locale locale) {
            return NumberSymbols.of(locale).layout();
        }

        @Replace
        @Jdk(until = 18)
        private void printDateTime(Object argument, Locale locale) {
            Features.requireDateFormats();
            printDate(argument, locale);
        }

        @Original("printDateTime")
        @Jdk(until = 18)
        private native void printDate(Object argument, Locale locale);

        @Replace
        @Jdk(since = 19)
        private void printDateTime(Formatter formatter, Object argument, Locale locale) {
            Features.requireDateFormats();
            printDate(formatter, argument, locale);
        }

        @Original("printDateTime")
        @Jdk(since = 19)
        private native void printDate(Formatter formatter, Object argument, Locale locale);
    }

    /** Apart, since Java cannot overload on the result. */
    @Patch("java/util/Formatter$FormatSpecifier")
    static final class DateSpecifierPatch {
        @Redirect("java/util/Calendar")
        static Calendar getInstance(Locale locale) {
            Features.requireCalendarFormats();
            return Calendar.getInstance(locale);
        }

        @Redirect("java/util/TimeZone")
        static String getDisplayName(TimeZone zone, boolean isDaylight, int style, Locale locale) {
            Features.requireZoneFormats();
            return zone.getDisplayName(isDaylight, style, locale);
        }
    }

    @Patch("java/util/Scanner")
    static final class ScannerPatch {
        @Redirect(SYMBOLS)
        static DecimalFormatSymbols getInstance(Locale locale) {
            return NumberSymbols.of(locale);
        }

        @Redirect(NUMBER_FORMAT)
        static NumberFormat getNumberInstance(Locale locale) {
            return NumberSymbols.of(locale).layout();
        }
    }

    @Patch("java/time/format/DecimalStyle")
    static final class DecimalStylePatch {
        @Redirect(SYMBOLS)
        static DecimalFormatSymbols getInstance(Locale locale) {
            return NumberSymbols.of(locale);
        }
    }

    /** Inlined, so that only the kinds of format that the program asks for are linked. */
    @Patch(NUMBER_FORMAT)
    static final class NumberFormatPatch {
        @Alias
        @Inline
        private static native NumberFormat getInstance(Locale locale, NumberFormat.Style style, int kind);

        @Alias
        @Inline
        private static native NumberFormat getInstance(
                LocaleAdapters.Adapter adapter, Locale locale, NumberFormat.Style style, int kind);
    }
}
