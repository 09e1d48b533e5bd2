package cortado.runtime.xml;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Properties;

/** The JDK's {@code jaxp.properties}, read at build time. */
final class Configuration {
    private Configuration() {}

    @Fold
    static Properties standard() throws IOException {
        Properties properties = new Properties();
        try {
            properties.load(Resources.openJdkFile("conf/jaxp.properties"));
        } catch (FileNotFoundException isOptional) {
            return properties;
        }
        return properties;
    }

    @Patch("jdk/xml/internal/SecuritySupport")
    static final class SupportPatch {
        @Replace
        @Jdk(until = 20)
        static String readJAXPProperty(String key) throws IOException {
            return standard().getProperty(key);
        }

        @Replace
        @Jdk(since = 21)
        static String readConfig(String key, boolean isForStax) throws IOException {
            return standard().getProperty(key);
        }

        @Replace
        @Inline
        static InputStream getResourceAsStream(String path) {
            return Resources.open(relative(path));
        }

        @Fold
        private static String relative(String path) {
            return path.startsWith("/") ? path.substring(1) : path;
        }
    }

    @Patch("jdk/xml/internal/JdkXmlConfig")
    @Jdk(since = 25)
    static final class ConfigPatch {
        @Alias
        private Properties jaxpConfig;

        @Replace
        private void loadConfig(boolean isForStax) throws IOException {
            jaxpConfig.putAll(standard());
        }
    }
}
