//DEPS org.jdom:jdom2:2.0.6.1
package com.example;

import java.io.IOException;
import java.io.StringReader;
import org.jdom2.Document;
import org.jdom2.Element;
import org.jdom2.JDOMException;
import org.jdom2.input.SAXBuilder;
import org.jdom2.output.Format;
import org.jdom2.output.XMLOutputter;

public class Jdom {
    public static void main(String[] args) throws IOException, JDOMException {
        Document document = new SAXBuilder().build(new StringReader("<menu><item price='2'>tea</item></menu>"));
        document.getRootElement().addContent(new Element("item").setAttribute("price", "3").setText("cake"));
        for (Element item : document.getRootElement().getChildren("item")) {
            System.out.println(item.getText() + " " + item.getAttribute("price").getIntValue());
        }
        System.out.println(new XMLOutputter(Format.getPrettyFormat().setLineSeparator("\n")).outputString(document));
    }
}
