package cortado.runtime.xml;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.util.ArrayList;
import java.util.List;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathFactoryConfigurationException;
import org.xml.sax.XMLReader;

/** Has each factory of the XML interfaces make the JDK's implementation directly, unless the program chose another. */
final class FactoryPatches {
    private FactoryPatches() {}
    @Patch("javax/xml/parsers/DocumentBuilderFactory")
    static final class Dom {
        @Replace
        static DocumentBuilderFactory newInstance() {
            DocumentBuilderFactory chosen = Implementations.chosen(DocumentBuilderFactory.class);
            return chosen != null ? chosen : DocumentBuilderFactory.newDefaultInstance();
        }

        @Replace
        static DocumentBuilderFactory newNSInstance() {
            DocumentBuilderFactory factory = newInstance();
            factory.setNamespaceAware(true);
            return factory;
        }
    }

    @Patch("javax/xml/parsers/SAXParserFactory")
    static final class Sax {
        @Replace
        static SAXParserFactory newInstance() {
            SAXParserFactory chosen = Implementations.chosen(SAXParserFactory.class);
            return chosen != null ? chosen : SAXParserFactory.newDefaultInstance();
        }

        @Replace
        static SAXParserFactory newNSInstance() {
            SAXParserFactory factory = newInstance();
            factory.setNamespaceAware(true);
            return factory;
        }
    }

    @Patch("javax/xml/stream/XMLInputFactory")
    static final class StreamInput {
        @Replace
        static XMLInputFactory newFactory() {
            XMLInputFactory chosen = Implementations.chosen(XMLInputFactory.class);
            return chosen != null ? chosen : XMLInputFactory.newDefaultFactory();
        }

        @Replace
        static XMLInputFactory newInstance() {
            return newFactory();
        }
    }

    @Patch("javax/xml/stream/XMLOutputFactory")
    static final class StreamOutput {
        @Replace
        static XMLOutputFactory newFactory() {
            XMLOutputFactory chosen = Implementations.chosen(XMLOutputFactory.class);
            return chosen != null ? chosen : XMLOutputFactory.newDefaultFactory();
        }

        @Replace
        static XMLOutputFactory newInstance() {
            return newFactory();
        }
    }

    @Patch("javax/xml/stream/XMLEventFactory")
    static final class StreamEvents {
        @Replace
        static XMLEventFactory newFactory() {
            XMLEventFactory chosen = Implementations.chosen(XMLEventFactory.class);
            return chosen != null ? chosen : XMLEventFactory.newDefaultFactory();
        }

        @Replace
        static XMLEventFactory newInstance() {
            return newFactory();
        }
    }

    @Patch("javax/xml/transform/TransformerFactory")
    static final class Transformers {
        @Replace
        static TransformerFactory newInstance() {
            TransformerFactory chosen = Implementations.chosen(TransformerFactory.class);
            return chosen != null ? chosen : TransformerFactory.newDefaultInstance();
        }
    }

    @Patch("javax/xml/xpath/XPathFactory")
    static final class Paths {
        @Replace
        static XPathFactory newInstance() {
            XPathFactory chosen = Implementations.chosen(XPathFactory.class);
            return chosen != null ? chosen : XPathFactory.newDefaultInstance();
        }

        @Replace
        static XPathFactory newInstance(String model) throws XPathFactoryConfigurationException {
            XPathFactory factory = newInstance();
            if (!factory.isObjectModelSupported(model)) {
                throw new XPathFactoryConfigurationException(
                        "No XPathFactory implementation found for the object model: " + model);
            }
            return factory;
        }
    }

    @Patch("javax/xml/datatype/DatatypeFactory")
    static final class Datatypes {
        @Replace
        static DatatypeFactory newInstance() {
            DatatypeFactory chosen = Implementations.chosen(DatatypeFactory.class);
            return chosen != null ? chosen : DatatypeFactory.newDefaultInstance();
        }
    }

    @Patch("javax/xml/validation/SchemaFactory")
    static final class Validators {
        @Replace
        static SchemaFactory newInstance(String language) {
            SchemaFactory chosen = Implementations.chosen(SchemaFactory.class);
            if (chosen != null && chosen.isSchemaLanguageSupported(language)) {
                return chosen;
            }
            SchemaFactory standard = SchemaFactory.newDefaultInstance();
            if (!standard.isSchemaLanguageSupported(language)) {
                throw new IllegalArgumentException("No SchemaFactory that implements the schema language specified by: "
                        + language + " could be loaded");
            }
            return standard;
        }
    }

    @Patch("org/xml/sax/helpers/XMLReaderFactory")
    static final class Readers {
        @Replace
        static XMLReader createXMLReader() {
            XMLReader chosen = Implementations.chosen(XMLReader.class);
            return chosen != null ? chosen : (XMLReader) (Object) new StandardReader();
        }

        @Replace
        static XMLReader createXMLReader(String name) {
            return (XMLReader) Implementations.create(name);
        }
    }

    @Patch("com/sun/org/apache/xerces/internal/parsers/SAXParser")
    static final class StandardReader {
        @Alias
        StandardReader() {}
    }

    @Patch("javax/xml/parsers/FactoryFinder")
    static final class ParserFinder {
        @Replace
        static Object newInstance(Class<?> kind, String name, ClassLoader loader, boolean fallsBack) {
            return Implementations.create(name);
        }
    }

    @Patch("javax/xml/transform/FactoryFinder")
    static final class TransformerFinder {
        @Replace
        static Object newInstance(Class<?> kind, String name, ClassLoader loader, boolean fallsBack) {
            return Implementations.create(name);
        }
    }

    @Patch("org/w3c/dom/bootstrap/DOMImplementationRegistry")
    static final class Registry {
        @Alias
        private Registry(List<Object> sources) {}

        @Replace
        static Registry newInstance() {
            return new Registry(new ArrayList<>(List.of(new StandardSource())));
        }
    }

    @Patch("com/sun/org/apache/xerces/internal/dom/DOMImplementationSourceImpl")
    static final class StandardSource {
        @Alias
        StandardSource() {}
    }
}
