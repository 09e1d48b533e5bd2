package cortado.runtime.security;

import cortado.runtime.Stage;
import cortado.runtime.Table;
import cortado.runtime.Unsupported;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Resources;
import java.io.IOException;
import java.util.Properties;

/** Reads the JDK's security properties at build time. Even the messages of some exceptions depend on them. */
@Patch("sun/security/util/SecurityProperties")
final class SecurityPropertiesPatch {
    @Redirect("java/security/Security")
    @Inline
    static String getProperty(String key) {
        return Changes.current(key);
    }

    /** The filter is configured at run time, since the program may set its property before the first stream. */
    @Patch("java/io/ObjectInputFilter$Config")
    static final class SerialFilterPatch {
        @Redirect("java/security/Security")
        @Inline
        static String getProperty(String key) {
            waitForRunTime();
            return Changes.current(key);
        }

        @RunTimeOnly
        private static void waitForRunTime() {}
    }

    @Patch("java/security/Security")
    static final class SecurityPatch {
        @Alias
        private static Properties props;

        @Replace
        private static void initialize() {
            props = Configured.PROPERTIES;
        }

        @Replace
        static String getProperty(String key) {
            return Changes.current(key);
        }

        /** The JDK's own reports the change to the flight recorder and a logger. */
        @Replace
        @RunTimeOnly
        static void setProperty(String key, String value) {
            Changes.record(key, value);
            props.put(key, value);
        }
    }

    /** Keeps a property that the program sets from being ignored by code that has read it at build time. */
    private static final class Changes {
        private static final Table<String, String> USED_AT_BUILD_TIME = new Table<>();

        /**
         * To the analysis this stays false unless the program can call {@code setProperty}. Reading it leaves an
         * initialiser of the class path for run time.
         */
        private static boolean exist;

        @Inline
        static String current(String key) {
            recordUse(key);
            return exist ? Configured.read(key) : Configured.get(key);
        }

        private static void recordUse(String key) {
            // This one changes only the wording of messages.
            if (Stage.isBuildTime() && !key.equals("jdk.includeInExceptions")) {
                USED_AT_BUILD_TIME.add(key, key);
            }
        }

        static void record(String key, String value) {
            if (USED_AT_BUILD_TIME.get(key) != null && !value.trim().equals(Configured.read(key))) {
                throw Unsupported.feature("changing the security property " + key
                        + ", which was read at build time from the JDK's conf/security/java.security");
            }
            exist = true;
        }
    }

    private static final class Configured {
        static final Properties PROPERTIES = new Properties();

        @Fold
        static String get(String key) {
            return read(key);
        }

        static String read(String key) {
            String value = PROPERTIES.getProperty(key);
            return value == null ? null : value.trim();
        }

        static {
            try {
                PROPERTIES.load(Resources.openJdkFile("conf/security/java.security"));
            } catch (IOException e) {
                throw new InternalError(e);
            }
        }
    }
}
