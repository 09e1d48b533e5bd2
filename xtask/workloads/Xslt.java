//DEPS xalan:xalan:2.7.3
//DEPS xalan:serializer:2.7.3
// XSLT: Xalan groups and sorts a document that the JDK parses.
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerException;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.apache.xalan.processor.TransformerFactoryImpl;

public class Xslt {
    private static final String STYLE = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:key name="by-town" match="sale" use="@town"/>
              <xsl:template match="/">
                <report><xsl:apply-templates select="//sale[generate-id() = generate-id(key('by-town', @town)[1])]"/></report>
              </xsl:template>
              <xsl:template match="sale">
                <town name="{@town}" total="{sum(key('by-town', @town)/price)}">
                  <xsl:for-each select="key('by-town', @town)">
                    <xsl:sort select="price" data-type="number"/>
                    <row><xsl:value-of select="concat(translate(item, 'aeiou', 'AEIOU'), ': ', price)"/></row>
                  </xsl:for-each>
                </town>
              </xsl:template>
            </xsl:stylesheet>""";

    static int work(Templates style, String xml) throws TransformerException {
        StringWriter report = new StringWriter();
        style.newTransformer().transform(new StreamSource(new StringReader(xml)), new StreamResult(report));
        return report.toString().hashCode();
    }

    public static void main(String[] args) throws Exception {
        int seed = 1 + args.length;
        StringBuilder sales = new StringBuilder("<sales>");
        for (int i = 0; i < 1000 / seed; i++) {
            sales.append("<sale town='t" + i * seed % 37 + "'><item>article " + i + "</item><price>" + i * 7919 % 500 + "</price></sale>");
        }
        String xml = sales + "</sales>";
        Templates style = new TransformerFactoryImpl().newTemplates(new StreamSource(new StringReader(STYLE)));
        long best = Long.MAX_VALUE;
        long checksum = 0;
        for (int round = 0; round < 16; round++) {
            long start = System.nanoTime();
            for (int i = 0; i < 10; i++) {
                checksum = checksum * 31 + work(style, xml);
            }
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.println(checksum);
        System.err.println("best_ms=" + best / 1_000_000);
    }
}
