package cortado.runtime.util;

import cortado.runtime.NotLinked;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import java.io.InputStream;
import java.time.Clock;
import java.time.chrono.HijrahChronology;
import java.time.chrono.HijrahDate;
import java.time.temporal.TemporalAccessor;

/** Any program that formats a date can reach this calendar, so its table of months waits for a sign of use. */
final class HijrahCalendar {
    private static final String MONTHS = "java/time/chrono/hijrah-config-Hijrah-umalqura_islamic-umalqura.properties";

    @Cache
    private static boolean isLinked;

    private HijrahCalendar() {}

    @Fold
    static void link() {
        isLinked = true;
    }

    @ForEachConstant(value = "isLinked", skipsJdk = true, containing = {"Hijrah", "islamic"})
    static void linkIfNamed(String literal) {
        if (literal.startsWith("Hijrah") || literal.endsWith("islamic") || literal.endsWith("islamic-umalqura")) {
            link();
        }
    }

    @Patch("java/time/chrono/HijrahChronology")
    static final class ChronologyPatch {
        @Redirect("java/lang/Class")
        static InputStream getResourceAsStream(Class<?> base, String name) {
            if (!isLinked) {
                throw NotLinked.error("the Hijrah calendar", "Hijrah");
            }
            return Resources.open(MONTHS);
        }
    }

    /** Only programs call these. */
    @Patch("java/time/chrono/HijrahDate")
    static final class DatePatch {
        @Replace
        static HijrahDate now(Clock clock) {
            link();
            return HijrahChronology.INSTANCE.dateNow(clock);
        }

        @Replace
        static HijrahDate of(int year, int month, int day) {
            link();
            return HijrahChronology.INSTANCE.date(year, month, day);
        }

        @Replace
        static HijrahDate from(TemporalAccessor date) {
            link();
            return HijrahChronology.INSTANCE.date(date);
        }
    }
}
