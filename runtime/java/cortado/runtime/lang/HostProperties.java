package cortado.runtime.lang;

import cortado.runtime.host.Environment;
import cortado.runtime.host.WorkingDirectory;
import cortado.runtime.text.DefaultLocale;
import java.util.Locale;
import java.util.Properties;

/** The system properties that describe the user who runs the module. A value from {@code -D} is kept. */
final class HostProperties {
    static final String PREFIX = "user.";

    private HostProperties() {}

    static void addTo(Properties properties) {
        properties.put("user.dir", WorkingDirectory.get());
        if (!SystemProperties.isGiven("user.home")) {
            put(properties, "user.home", home());
        }
        if (!SystemProperties.isGiven("user.name")) {
            put(properties, "user.name", Environment.firstOf("USER", "LOGNAME", "USERNAME"));
        }
        Locale locale = DefaultLocale.ofHost();
        if (locale != null) {
            put(properties, "user.language", locale.getLanguage());
            put(properties, "user.script", locale.getScript());
            put(properties, "user.country", locale.getCountry());
        }
    }

    /** A program's paths have slashes and no drive, even on Windows. */
    private static String home() {
        String onWindows = Environment.firstOf("HOMEPATH");
        return onWindows != null ? onWindows.replace('\\', '/') : Environment.firstOf("HOME");
    }

    private static void put(Properties properties, String key, String value) {
        if (value != null && !value.isEmpty()) {
            properties.put(key, value);
        }
    }
}
