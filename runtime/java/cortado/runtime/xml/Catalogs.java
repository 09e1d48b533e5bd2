package cortado.runtime.xml;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.util.Locale;

/** XML catalogs. Since JDK 22 the parser looks up every external DTD, entity and schema in the JDK's own. */
final class Catalogs {
    private static final String BUILT_IN = "jdk/xml/internal/jdkcatalog/JDKCatalog.xml";

    @Cache
    private static boolean mayHaveOwn;

    private Catalogs() {}

    @ForEachConstant(value = "mayHaveOwn", skipsJdk = true, isGuess = false, containing = {"catalog", "Catalog"})
    static void noteOwn(String literal) {
        mayHaveOwn = true;
    }

    /** Encoding other characters takes Unicode's normaliser, and only a program's own catalog can have those. */
    private static String inAscii(URI catalog) {
        String text = catalog.toString();
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) > 0x7f) {
                Features.require(mayHaveOwn, "own catalogs were not linked; build with -D cortado.link=catalogs");
                return catalog.toASCIIString();
            }
        }
        return text;
    }

    @Patch("javax/xml/catalog/CatalogImpl")
    static final class CatalogPatch {
        @Redirect("java/net/URI")
        static String toASCIIString(URI catalog) {
            return inAscii(catalog);
        }
    }

    @Patch("javax/xml/catalog/GroupEntry")
    static final class GroupPatch {
        @Redirect("java/net/URI")
        static String toASCIIString(URI catalog) {
            return inAscii(catalog);
        }
    }

    @Patch("javax/xml/catalog/AltCatalog")
    static final class AlternativePatch {
        @Redirect("java/net/URI")
        static String toASCIIString(URI catalog) {
            return inAscii(catalog);
        }
    }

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
