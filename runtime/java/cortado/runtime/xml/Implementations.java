package cortado.runtime.xml;

import cortado.runtime.BuildTimeObjects;
import cortado.runtime.ClassAction;
import cortado.runtime.NotLinked;
import cortado.runtime.Table;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.loader.Classes;
import cortado.runtime.loader.Services;
import java.util.ServiceLoader;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.FactoryConfigurationError;
import javax.xml.parsers.SAXParserFactory;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.transform.TransformerFactory;
import javax.xml.validation.SchemaFactory;
import javax.xml.xpath.XPathFactory;
import org.xml.sax.XMLReader;

/** Finds the implementations of the XML interfaces that a program chooses by a property, a service or a name. */
final class Implementations {
    private static final Class<?>[] KINDS = {
        DocumentBuilderFactory.class, SAXParserFactory.class,
        XMLInputFactory.class, XMLOutputFactory.class,
        XMLEventFactory.class, TransformerFactory.class,
        XPathFactory.class, SchemaFactory.class,
        DatatypeFactory.class, XMLReader.class,
    };
    private static final Table<String, ClassAction> NAMED = new Table<>();

    private Implementations() {}

    /** Null if the program leaves it to the JDK. */
    @Inline
    @SuppressWarnings("unchecked")
    static <T> T chosen(Class<T> kind) {
        String name = SystemProperties.currentOr(nameOf(kind), null);
        name = name != null ? name : Configuration.get(nameOf(kind));
        if (name != null) {
            return (T) create(name);
        }
        return Services.areDeclared(kind) ? ServiceLoader.load(kind).iterator().next() : null;
    }

    @Fold
    private static String nameOf(Class<?> kind) {
        return kind == XMLReader.class ? "org.xml.sax.driver" : kind.getName();
    }

    static Object create(String name) {
        ClassAction factory = NAMED.get(name);
        if (factory == null) {
            if (Classes.mayExist(name)) {
                throw NotLinked.error("the XML implementation " + name, name);
            }
            throw new FactoryConfigurationError("Provider " + name + " not found");
        }
        return factory.run();
    }

    @ForEachConstant("NAMED")
    static void link(String literal) {
        Class<?> type = Classes.find(literal);
        for (int i = 0; type != null && i < KINDS.length; i++) {
            if (KINDS[i].isAssignableFrom(type)) {
                NAMED.add(literal, BuildTimeObjects.factory(type));
            }
        }
    }
}
