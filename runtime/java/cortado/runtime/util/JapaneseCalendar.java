package cortado.runtime.util;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;

/** Any program that makes a {@code Calendar} can reach this one, so its code waits for a sign of use. */
final class JapaneseCalendar {
    private static final String TYPE = "japanese";

    @Cache
    private static boolean isLinked;

    private JapaneseCalendar() {}

    @Fold
    static void link() {
        isLinked = true;
    }

    @ForEachConstant(value = "isLinked", skipsJdk = true, isGuess = false, containing = {TYPE, "JP_JP"})
    static void linkIfNamed(String literal) {
        link();
    }

    @ForEachConstant(value = "isLinked", isGuess = false)
    static void linkIfChosen(Locale locale) {
        if (TYPE.equals(locale.getUnicodeLocaleType("ca"))) {
            link();
        }
    }

    @Patch("java/util/JapaneseImperialCalendar")
    static final class ImperialCalendarPatch {
        /** Each constructor calls this. */
        @Redirect("sun/util/calendar/LocalGregorianCalendar")
        static Day newCalendarDate(Eras eras, TimeZone zone) {
            Features.require(isLinked, "the Japanese calendar was not linked; build with -D cortado.link=japanese");
            return eras.newCalendarDate(zone);
        }
    }

    @Patch("java/util/Calendar")
    static final class CalendarPatch {
        @Replace
        static Set<String> getAvailableCalendarTypes() {
            link();
            return listTypes();
        }

        @Original("getAvailableCalendarTypes")
        private static native Set<String> listTypes();
    }

    @Patch("sun/util/calendar/LocalGregorianCalendar")
    static final class Eras {
        @Alias
        native Day newCalendarDate(TimeZone zone);
    }

    @Patch("sun/util/calendar/LocalGregorianCalendar$Date")
    static final class Day {}
}
