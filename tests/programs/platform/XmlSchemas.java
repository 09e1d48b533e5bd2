// Covers validation against an XML Schema, by a validator and while parsing.
import java.io.StringReader;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.stream.StreamSource;
import javax.xml.validation.Schema;
import javax.xml.validation.SchemaFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

public class XmlSchemas {
    public static void main(String[] args) throws Exception {
        String text = """
                <schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='part'><complexType>
                  <attribute name='count' type='positiveInteger' default='7'/>
                  <attribute name='code'><simpleType><restriction base='string'>
                    <pattern value='[A-Z]\\d+'/></restriction></simpleType></attribute>
                </complexType></element></schema>""";
        Schema schema = SchemaFactory.newInstance(XMLConstants.W3C_XML_SCHEMA_NS_URI)
                .newSchema(new StreamSource(new StringReader(text)));
        for (String document : new String[] {"<part code='A1'/>", "<part code='a'/>", "<part count='0'/>", "<x/>"}) {
            try {
                schema.newValidator().validate(new StreamSource(new StringReader(document)));
                System.out.println("valid");
            } catch (SAXException e) {
                System.out.println(e.getMessage());
            }
        }
        DocumentBuilderFactory factory = DocumentBuilderFactory.newNSInstance();
        factory.setSchema(schema);
        var part = factory.newDocumentBuilder().parse(new InputSource(new StringReader("<part/>")));
        System.out.println(part.getDocumentElement().getAttribute("count"));
    }
}
