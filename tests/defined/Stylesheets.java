// The JDK's XSLT compiles each stylesheet to classes. These use most instructions and functions.
import java.io.StringReader;
import java.io.StringWriter;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;

public class Stylesheets {
    static final String STOCK = """
            <stock xml:lang="en">
              <bin name="A"><item id="nut" count="12"/><item id="bolt" count="3"> M 4 </item></bin>
              <!-- a comment --><?check now?>
              <bin name="B"><item id="washer" count="1250.5"/></bin>
            </stock>""";

    static final String[] RULES = {
        """
        <xsl:output method="text"/>
        <xsl:param name="least" select="0"/>
        <xsl:key name="by-id" match="item" use="@id"/>
        <xsl:decimal-format name="de" decimal-separator="," grouping-separator="."/>
        <xsl:template match="/">
          <xsl:for-each select="//item[@count > $least][position() &lt;= last()]">
            <xsl:sort select="@count" data-type="number" order="descending"/>
            <xsl:number level="any" count="item" format="i. "/>
            <xsl:number level="multiple" count="bin|item" format="A.1 "/>
            <xsl:number count="item[@id]" from="bin" format="(a) "/>
            <xsl:value-of select="concat(@id, '=', format-number(@count, '#.##0,0', 'de'), '; ')"/>
          </xsl:for-each>
          <xsl:value-of select="key('by-id', 'bolt')/../@name"/>
          <xsl:value-of select="concat(sum(//@count), floor(2.5), ceiling(2.5), round(2.5), 7 mod 4)"/>
          <xsl:value-of select="count(//bin | //item)"/>
          <xsl:value-of select="translate(normalize-space(//item[2]), 'M', 'm')"/>
          <xsl:value-of select="concat(substring-before('a-b', '-'), substring('hello', 2, 3), string-length('four'))"/>
          <xsl:value-of select="contains('abc', 'b') and starts-with(name(*), 's') and not(stock[lang('de')])"/>
        </xsl:template>""",
        """
        <xsl:output method="xml" indent="yes" cdata-section-elements="note"/>
        <xsl:strip-space elements="stock bin"/>
        <xsl:attribute-set name="marked"><xsl:attribute name="seen">yes</xsl:attribute></xsl:attribute-set>
        <xsl:variable name="title"><b>Stock</b></xsl:variable>
        <xsl:template match="stock">
          <report bins="{count(bin)}"><xsl:copy-of select="$title"/><xsl:apply-templates/></report>
        </xsl:template>
        <xsl:template match="bin">
          <xsl:element name="bin-{@name}" use-attribute-sets="marked">
            <xsl:apply-templates select="item" mode="brief">
              <xsl:with-param name="limit" select="10"/>
            </xsl:apply-templates>
          </xsl:element>
        </xsl:template>
        <xsl:template match="item" mode="brief">
          <xsl:param name="limit"/>
          <xsl:choose>
            <xsl:when test="@count &lt; $limit"><xsl:call-template name="warn"/></xsl:when>
            <xsl:otherwise><xsl:copy><xsl:copy-of select="@id"/></xsl:copy></xsl:otherwise>
          </xsl:choose>
          <xsl:if test="generate-id() = generate-id(current()/../item[1])"><xsl:comment>first</xsl:comment></xsl:if>
        </xsl:template>
        <xsl:template name="warn">
          <note><xsl:text>few &lt;</xsl:text><xsl:value-of select="local-name()"/></note>
        </xsl:template>
        <xsl:template match="comment()|processing-instruction()">
          <xsl:processing-instruction name="was"><xsl:value-of select="."/></xsl:processing-instruction>
        </xsl:template>""",
        """
        <xsl:template match="/">
          <html>
            <xsl:for-each select="//@id"><xsl:sort select="."/><p><xsl:value-of select="."/></p></xsl:for-each>
          </html>
        </xsl:template>""",
        "<xsl:template match='/'><xsl:message terminate='yes'>stop</xsl:message></xsl:template>",
        "<xsl:template match='/'><xsl:value-of select='$absent'/></xsl:template>",
    };

    public static void main(String[] args) {
        for (String rules : RULES) {
            String sheet = "<xsl:stylesheet version='1.0' xmlns:xsl='http://www.w3.org/1999/XSL/Transform'>"
                    + rules + "</xsl:stylesheet>";
            try {
                Transformer transformer = TransformerFactory.newInstance().newTransformer(source(sheet));
                transformer.setParameter("least", 2);
                StringWriter out = new StringWriter();
                transformer.transform(source(STOCK), new StreamResult(out));
                System.out.println(out);
            } catch (TransformerException failure) {
                System.out.println(failure);
            }
        }
    }

    static StreamSource source(String text) {
        return new StreamSource(new StringReader(text));
    }
}
