package cortado.runtime.util;

import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import java.io.DataInputStream;
import java.io.IOException;
import java.security.PrivilegedAction;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.ConcurrentHashMap;

/** Reads the JDK's time-zone data at build time, so that no file is needed at run time. */
final class TimePatches {
    private static final String ZONE_DATA = "lib/tzdb.dat";

    private TimePatches() {}

    @Patch("java/time/zone/ZoneRulesProvider")
    abstract static class RulesProvider {}

    @Patch("java/time/zone/TzdbZoneRulesProvider")
    static final class DatabasePatch extends RulesProvider {
        @Alias
        private Map<String, Object> regionToRules;

        @Replace
        DatabasePatch() throws IOException {
            regionToRules = new ConcurrentHashMap<>();
            load(Resources.openJdkFile(ZONE_DATA));
        }

        @Alias
        private native void load(DataInputStream data);
    }

    @Patch("sun/util/calendar/ZoneInfoFile")
    static final class ZoneInfoFilePatch {
        @Replace
        @Jdk(since = 21)
        private static void loadTZDB() throws IOException {
            load(Resources.openJdkFile(ZONE_DATA));
        }

        /** The time only decides which zones may skip looking up their offset, and with the epoch none does wrongly. */
        @Redirect("java/lang/System")
        static long currentTimeMillis() {
            return 0;
        }

        @Redirect("java/security/AccessController")
        @Jdk(until = 20)
        static Object doPrivileged(PrivilegedAction<?> loading) throws IOException {
            load(Resources.openJdkFile(ZONE_DATA));
            return null;
        }

        @Alias
        private static native void load(DataInputStream data);
    }

    @Patch("sun/util/calendar/CalendarSystem")
    static final class CalendarSystemPatch {
        @Replace
        @Inline
        static CalendarSystemPatch forName(String name) {
            if (name.equals("gregorian")) {
                return create("gregorian");
            }
            return name.equals("julian") ? create("julian") : name.equals("japanese") ? create("japanese") : null;
        }

        @Original("forName")
        @Fold
        private static native CalendarSystemPatch create(String name);
    }

    /** The initialisers of calendars make dates for their eras, whose zone is never used. */
    @Patch("sun/util/calendar/CalendarDate")
    static final class CalendarDatePatch {
        @Redirect("java/util/TimeZone")
        static TimeZone getDefault() {
            return Stage.isBuildTime() ? null : TimeZone.getDefault();
        }
    }
}
