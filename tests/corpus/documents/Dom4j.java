//DEPS org.dom4j:dom4j:2.2.0
//DEPS jaxen:jaxen:2.0.0
package com.example;

import org.dom4j.Document;
import org.dom4j.Node;
import org.dom4j.io.OutputFormat;
import org.dom4j.io.SAXReader;
import org.dom4j.io.XMLWriter;

public class Dom4j {
    public static void main(String[] args) throws Exception {
        Document document = new SAXReader().read(Dom4j.class.getResource("/authors.xml"));
        document.getRootElement().addElement("author").addAttribute("location", "UK").addText("Toby");
        for (Node author : document.selectNodes("//author[@location='UK']")) {
            System.out.println(author.getText());
        }
        XMLWriter writer = new XMLWriter(System.out, OutputFormat.createPrettyPrint());
        writer.write(document);
        writer.flush();
    }
}
