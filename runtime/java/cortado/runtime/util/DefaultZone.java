package cortado.runtime.util;

import cortado.runtime.Unsupported;
import cortado.runtime.host.Environment;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import java.util.TimeZone;

/** Finds the default time zone: {@code user.timezone}, else the variable {@code TZ}, else the system's, else UTC. */
final class DefaultZone {
    private static final String ZONE_FOLDER = "zoneinfo/";

    private DefaultZone() {}

    @Patch("java/util/TimeZone")
    static final class TimeZonePatch {
        @Alias
        private static TimeZone defaultTimeZone;

        @Replace
        @RunTimeOnly
        private static TimeZone setDefaultZone() {
            String chosen = SystemProperties.currentOr("user.timezone", "");
            defaultTimeZone = chosen.isEmpty() ? ofHost() : TimeZone.getTimeZone(chosen);
            return defaultTimeZone;
        }

        /** Without the fallback to GMT, gives null for an unknown ID. */
        @Alias
        static native TimeZone getTimeZone(String id, boolean fallsBack);
    }

    private static TimeZone ofHost() {
        String name = Environment.firstOf("TZ");
        if (name == null || name.endsWith("/etc/localtime")) {
            name = Environment.systemZone();
        }
        if (name == null) {
            return TimeZone.getTimeZone("UTC");
        }
        int folder = name.indexOf(ZONE_FOLDER);
        String id = folder >= 0 ? name.substring(folder + ZONE_FOLDER.length()) : withoutPrefix(name, ":");
        TimeZone zone = TimeZonePatch.getTimeZone(withoutPrefix(id, "posix/"), false);
        return zone != null ? zone : TimeZone.getTimeZone(customId(id));
    }

    private static String withoutPrefix(String text, String prefix) {
        return text.startsWith(prefix) ? text.substring(prefix.length()) : text;
    }

    /** Turns a POSIX rule such as {@code JST-9} or {@code <+0530>-5:30}, which counts westwards, into an ID. */
    private static String customId(String rule) {
        int start = rule.startsWith("<") ? rule.indexOf('>') + 1 : 0;
        while (start < rule.length() && !isOffsetPart(rule.charAt(start))) {
            start++;
        }
        int end = start;
        while (end < rule.length() && isOffsetPart(rule.charAt(end))) {
            end++;
        }
        if (end < rule.length() || rule.startsWith("/")) {
            throw Unsupported.feature("the time zone " + rule + "; set TZ to an ID such as Europe/Berlin");
        }
        String offset = rule.substring(start);
        // An unknown name has no offset, and so means GMT, as it does to the C library.
        return offset.startsWith("-") ? "GMT+" + offset.substring(1) : "GMT-" + withoutPrefix(offset, "+");
    }

    private static boolean isOffsetPart(char c) {
        return c >= '0' && c <= '9' || c == ':' || c == '+' || c == '-';
    }
}
