package cortado.runtime.host;

import cortado.runtime.Target;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.RunTimeOnly;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;

/** The host's environment variables. */
public final class Environment {
    /** cortado's own hosts pass the system's settings in variables with this prefix, which programs do not see. */
    private static final String SETTING = "cortado.";

    private static String[] entries;
    private static Map<String, String> visible;

    /** Whether the program itself reads variables. The world of a handler has none, so nothing else imports them. */
    @Cache
    private static boolean isRead;

    private Environment() {}

    @Fold
    private static void noteReader() {
        isRead = true;
    }

    /** The value of the first of these variables that is set and not empty, or null. */
    public static String firstOf(String... names) {
        for (String name : names) {
            for (String entry : entries()) {
                if (entry.length() > name.length() + 1 && entry.startsWith(name + "=")) {
                    return entry.substring(name.length() + 1);
                }
            }
        }
        return null;
    }

    /** The system's time zone, as an ID or as the path of a zone file; null if the host does not say. */
    public static String systemZone() {
        return firstOf(SETTING + "zone");
    }

    /** The system's locale as a language tag; null if the host does not say. */
    public static String systemLocale() {
        return firstOf(SETTING + "locale");
    }

    /** The folder of the module, or of the JAR that it was built from; null if the host does not say. */
    static String programFolder() {
        return firstOf(SETTING + "folder");
    }

    /** The decimal ID of the host's process; null if the host does not say. */
    public static String processId() {
        return firstOf(SETTING + "pid");
    }

    /** Whether the files are in memory, where neither the host nor a later run can get at them. */
    public static boolean hasVolatileFiles() {
        return firstOf(SETTING + "volatile") != null;
    }

    /** What {@code System.getenv} shows. */
    @RunTimeOnly
    public static Map<String, String> variables() {
        if (Target.isHandler) {
            noteReader();
        }
        if (visible == null) {
            Map<String, String> variables = new HashMap<>();
            for (String entry : entries()) {
                int equals = entry.indexOf('=');
                if (equals > 0 && !isSetting(entry)) {
                    variables.putIfAbsent(entry.substring(0, equals), entry.substring(equals + 1));
                }
            }
            visible = Collections.unmodifiableMap(variables);
        }
        return visible;
    }

    private static boolean isSetting(String entry) {
        return entry.startsWith(SETTING + "zone=") || entry.startsWith(SETTING + "locale=")
                || entry.startsWith(SETTING + "folder=") || entry.startsWith(SETTING + "volatile=")
                || entry.startsWith(SETTING + "pid=");
    }

    @RunTimeOnly
    private static String[] entries() {
        if (Target.isHandler && !Target.isEmbedded && !isRead) {
            return new String[0];
        }
        entries = entries == null ? Host.environment() : entries;
        return entries;
    }
}
