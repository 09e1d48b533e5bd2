package cortado.runtime.util;

import cortado.runtime.Stage;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.util.TimeZone;

/** Makes the JDK's calendar systems at build time, so that they need neither reflection nor files. */
final class CalendarPatches {
    private CalendarPatches() {}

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
