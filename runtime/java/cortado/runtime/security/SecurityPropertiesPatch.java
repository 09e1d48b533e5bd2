package cortado.runtime.security;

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
        return Configured.get(key);
    }

    @Patch("java/io/ObjectInputFilter$Config")
    static final class SerialFilterPatch {
        @Redirect("java/security/Security")
        @Inline
        static String getProperty(String key) {
            return Configured.get(key);
        }
    }

    @Patch("java/security/Security")
    static final class SecurityPatch {
        @Alias
        private static Properties props;

        @Replace
        private static void initialize() {
            props = Configured.PROPERTIES;
        }

        /** The JDK's own reports the change to the flight recorder and a logger. */
        @Replace
        @RunTimeOnly
        static void setProperty(String key, String value) {
            props.put(key, value);
        }
    }

    private static final class Configured {
        static final Properties PROPERTIES = new Properties();

        @Fold
        static String get(String key) {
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
