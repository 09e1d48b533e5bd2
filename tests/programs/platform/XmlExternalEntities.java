// Covers DTDs and entities in files, and catalogs, which JDK 22 and later always consult.
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.catalog.CatalogException;
import javax.xml.catalog.CatalogFeatures;
import javax.xml.catalog.CatalogManager;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;

public class XmlExternalEntities {
    static Path folder;

    static File write(String name, String text) throws Exception {
        File file = Files.writeString(folder.resolve(name), text).toFile();
        file.deleteOnExit();
        return file;
    }

    static void print(DocumentBuilder parser, File document) throws Exception {
        try {
            Element note = parser.parse(document).getDocumentElement();
            System.out.println(note.getAttribute("lang") + " " + note.getTextContent());
        } catch (CatalogException | java.io.IOException e) {
            System.out.println(e.getClass() + " " + e.getMessage().replace(folder.toString(), ""));
        }
    }

    public static void main(String[] args) throws Exception {
        folder = Files.createTempDirectory("entities").toRealPath();
        folder.toFile().deleteOnExit();
        write("greeting.txt", "hello");
        write("note.dtd", "<!ATTLIST note lang CDATA 'en'> <!ENTITY greeting SYSTEM 'greeting.txt'>");
        File direct = write("direct.xml", "<!DOCTYPE note SYSTEM 'note.dtd'><note>&greeting;</note>");
        File listed = write("listed.xml", "<!DOCTYPE note PUBLIC '-//Notes' 'absent.dtd'><note>listed</note>");
        DocumentBuilder parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        print(parser, direct);
        print(parser, listed);

        File catalog = write("catalog.xml", "<catalog xmlns='urn:oasis:names:tc:entity:xmlns:xml:catalog'>"
                + "<public publicId='-//Notes' uri='note.dtd'/></catalog>");
        parser.setEntityResolver(CatalogManager.catalogResolver(CatalogFeatures.defaults(), catalog.toURI()));
        print(parser, direct);
        print(parser, listed);
    }
}
