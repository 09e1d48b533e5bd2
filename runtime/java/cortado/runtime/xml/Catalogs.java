package cortado.runtime.xml;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.util.Locale;

/** XML catalogs. Since JDK 22 the parser looks up every external DTD, entity and schema in the JDK's own. */
final class Catalogs {
    private static final String BUILT_IN = "jdk/xml/internal/jdkcatalog/JDKCatalog.xml";

    private Catalogs() {}

    /** Only the catalog itself is linked. The W3C documents that it lists would add 850 kB to every parser. */
    @Patch("com/sun/org/apache/xerces/internal/impl/XMLEntityManager")
    @Jdk(since = 22)
    static final class EntityManagerPatch {
        @Redirect("java/net/URL")
        static URLConnection openConnection(URL location) throws IOException {
            if (!location.getProtocol().equals("jrt") || !location.getPath().startsWith("/java.xml/")) {
                return connect(location);
            }
            if (!location.getPath().endsWith(BUILT_IN)) {
                throw new IOException("cortado does not link the JDK's copy of " + location
                        + "; supply the document through an EntityResolver or a catalog");
            }
            return new BuiltInCatalog(location);
        }
    }

    private static URLConnection connect(URL location) throws IOException {
        return location.openConnection();
    }

    private static final class BuiltInCatalog extends URLConnection {
        BuiltInCatalog(URL location) {
            super(location);
        }

        @Override
        public void connect() {
            connected = true;
        }

        @Override
        public InputStream getInputStream() {
            return Resources.open(BUILT_IN);
        }
    }

    /** The JDK computes the name of this bundle, and only a literal links one. */
    @Patch("javax/xml/catalog/CatalogMessages")
    static final class MessagesPatch {
        @Replace
        static String formatMessage(String key, Object[] arguments, Locale locale) {
            return Messages.getErrorMessage(locale, "javax.xml.catalog.CatalogMessages", key, arguments);
        }
    }

    @Patch("jdk/xml/internal/SecuritySupport")
    static final class Messages {
        @Alias
        static native String getErrorMessage(Locale locale, String bundle, String key, Object[] arguments);
    }
}
