// Covers SAX, StAX, DTDs, XPath, the identity transformer, load and save, and the XML datatypes.
import java.io.*;
import java.nio.file.Files;
import java.util.*;
import javax.xml.datatype.DatatypeFactory;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.*;
import javax.xml.transform.stream.*;
import javax.xml.xpath.*;
import org.w3c.dom.*;
import org.w3c.dom.ls.DOMImplementationLS;
import org.xml.sax.*;
import org.xml.sax.helpers.DefaultHandler;

public class XmlEngines {
    static final String TEXT = "<!DOCTYPE shop [<!ENTITY co 'Tea &#38;#38; Co'><!ELEMENT shop (item*)>"
            + "<!ELEMENT item (#PCDATA)><!ATTLIST item price CDATA '1.5'>]>"
            + "<shop><item price='2'>&co;</item><item>café €</item><odd/></shop>";

    public static void main(String[] args) throws Exception {
        sax();
        stax();
        File file = File.createTempFile("shop", ".xml");
        Files.writeString(file.toPath(), TEXT);
        Document document = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(file);
        System.out.println(file.delete() + " " + document.getDoctype().getName());
        paths(document);
        transform(document);
        DatatypeFactory types = DatatypeFactory.newInstance();
        var date = types.newXMLGregorianCalendar("2020-02-28T10:00:00Z");
        date.add(types.newDuration("P1DT2H"));
        System.out.println(date);
        ByteArrayOutputStream stored = new ByteArrayOutputStream();
        Properties properties = new Properties();
        properties.setProperty("key", "<value>");
        properties.storeToXML(stored, null);
        properties.clear();
        properties.loadFromXML(new ByteArrayInputStream(stored.toByteArray()));
        System.out.println(properties);
    }

    static void sax() throws Exception {
        SAXParserFactory factory = SAXParserFactory.newInstance();
        factory.setValidating(true);
        DefaultHandler handler = new DefaultHandler() {
            @Override
            public void startElement(String uri, String local, String name, Attributes attributes) {
                System.out.println(name + " " + attributes.getValue("price"));
            }

            @Override
            public void error(SAXParseException e) {
                System.out.println(e.getColumnNumber() + " " + e.getMessage());
            }
        };
        factory.newSAXParser().parse(new InputSource(new StringReader(TEXT)), handler);
        byte[] latin = "<?xml version='1.0' encoding='ISO-8859-1'?><é>&none;</é>".getBytes("ISO-8859-1");
        try {
            SAXParserFactory.newNSInstance().newSAXParser().parse(new ByteArrayInputStream(latin), handler);
        } catch (SAXParseException e) {
            System.out.println(e.getMessage());
        }
    }

    static void stax() throws XMLStreamException {
        XMLStreamReader reader = XMLInputFactory.newInstance().createXMLStreamReader(new StringReader(TEXT));
        while (reader.hasNext()) {
            System.out.print(reader.next() + (reader.isCharacters() ? reader.getText() : "") + " ");
        }
        StringWriter text = new StringWriter();
        XMLStreamWriter writer = XMLOutputFactory.newInstance().createXMLStreamWriter(text);
        writer.writeStartDocument();
        writer.writeStartElement("p", "a", "urn:p");
        writer.writeNamespace("p", "urn:p");
        writer.writeAttribute("b", "\"<");
        writer.writeCData("raw");
        writer.writeEndDocument();
        XMLEventWriter events = XMLOutputFactory.newFactory().createXMLEventWriter(text);
        events.add(XMLInputFactory.newFactory().createXMLEventReader(new StringReader(text.toString())));
        events.add(XMLEventFactory.newInstance().createComment("end"));
        events.close();
        System.out.println(text);
    }

    static void paths(Document document) {
        XPath path = XPathFactory.newInstance().newXPath();
        path.setXPathVariableResolver(name -> 1.75);
        for (String expression : List.of("sum(//@price)", "count(/shop/*)", "//item[@price > $least]",
                "name(//*[last()])", "concat(translate(//item[2], 'c', 'C'), round(2.5))",
                "//item[1]/following-sibling::*", "//[", "f()")) {
            try {
                System.out.println(path.evaluate(expression, document));
            } catch (XPathExpressionException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    static void transform(Document document) throws TransformerException {
        for (String[] output : new String[][] {{"xml", "UTF-8"}, {"xml", "US-ASCII"}, {"html", "ISO-8859-1"},
                {"text", "UTF-8"}}) {
            Transformer transformer = TransformerFactory.newInstance().newTransformer();
            transformer.setOutputProperty(OutputKeys.METHOD, output[0]);
            transformer.setOutputProperty(OutputKeys.ENCODING, output[1]);
            transformer.setOutputProperty(OutputKeys.INDENT, "yes");
            StringWriter text = new StringWriter();
            transformer.transform(new DOMSource(document), new StreamResult(text));
            System.out.println(text);
        }
        DOMResult result = new DOMResult();
        TransformerFactory.newInstance().newTransformer().transform(new StreamSource(new StringReader(TEXT)), result);
        Node shop = ((Document) result.getNode()).getDocumentElement();
        DOMImplementationLS saver = (DOMImplementationLS) document.getImplementation();
        System.out.println(saver.createLSSerializer().writeToString(shop));
    }
}
