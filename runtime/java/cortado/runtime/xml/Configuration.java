package cortado.runtime.xml;

import cortado.runtime.Release;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Resources;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;

/** The JDK's {@code jaxp.properties}, read at build time, and on top of it the file that a system property names. */
final class Configuration {
    private static Properties withOwnFile;

    private Configuration() {}

    @Inline
    static String get(String key) {
        return ownFile() == null ? standard(key) : readOwnFile().getProperty(key);
    }

    @Inline
    private static String ownFile() {
        return Release.feature() < 21 ? null : SystemProperties.currentOr("java.xml.config.file", null);
    }

    /** A file that cannot be read is an error, since the limits that it sets would be lost. */
    @RunTimeOnly
    private static Properties readOwnFile() {
        if (withOwnFile == null) {
            Properties properties = new Properties();
            try (InputStream file = new FileInputStream(ownFile())) {
                properties.putAll(standard());
                properties.load(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            withOwnFile = properties;
        }
        return withOwnFile;
    }

    @Fold
    private static String standard(String key) {
        return standard().getProperty(key);
    }

    @Fold
    static Properties standard() {
        Properties properties = new Properties();
        try {
            properties.load(Resources.openJdkFile("conf/jaxp.properties"));
        } catch (FileNotFoundException isOptional) {
            return properties;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return properties;
    }

    @Patch("jdk/xml/internal/SecuritySupport")
    static final class SupportPatch {
        @Replace
        @Jdk(until = 20)
        static String readJAXPProperty(String key) {
            return get(key);
        }

        @Replace
        @Jdk(since = 21)
        static String readConfig(String key, boolean isForStax) {
            return get(key);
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
        private void loadConfig(boolean isForStax) {
            jaxpConfig.putAll(ownFile() == null ? standard() : readOwnFile());
        }
    }
}
