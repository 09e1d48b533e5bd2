import java.io.StringReader;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.net.spi.URLStreamHandlerProvider;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.charset.spi.CharsetProvider;
import java.util.Iterator;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Uses a charset and a protocol that its class path declares, and the XML limits of a configuration file. */
public class DeclaredProviders {
    public static class Charsets extends CharsetProvider {
        private static final Charset OWN = new Charset("x-own", null) {
            @Override
            public boolean contains(Charset other) {
                return false;
            }

            @Override
            public CharsetDecoder newDecoder() {
                return StandardCharsets.UTF_8.newDecoder();
            }

            @Override
            public CharsetEncoder newEncoder() {
                return StandardCharsets.UTF_8.newEncoder();
            }
        };

        @Override
        public Iterator<Charset> charsets() {
            return List.of(OWN).iterator();
        }

        @Override
        public Charset charsetForName(String name) {
            return name.equalsIgnoreCase(OWN.name()) ? OWN : null;
        }
    }

    public static class Protocols extends URLStreamHandlerProvider {
        @Override
        public URLStreamHandler createURLStreamHandler(String protocol) {
            return !protocol.equals("own") ? null : new URLStreamHandler() {
                @Override
                protected int getDefaultPort() {
                    return 7;
                }

                @Override
                protected URLConnection openConnection(URL url) {
                    throw new UnsupportedOperationException();
                }
            };
        }
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Charset.forName("X-OWN") + " " + Charset.isSupported("x-other"));
        System.out.println(URI.create("own:/thing").toURL().getDefaultPort());
        System.setProperty("java.xml.config.file", "limits.properties");
        XMLStreamReader reader = XMLInputFactory.newFactory().createXMLStreamReader(new StringReader("<a><b/></a>"));
        try {
            while (reader.hasNext()) {
                reader.next();
            }
        } catch (XMLStreamException e) {
            System.out.println("too deep");
        }
    }
}
