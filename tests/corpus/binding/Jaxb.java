//DEPS org.glassfish.jaxb:jaxb-runtime:4.0.9
package com.example;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;

public class Jaxb {
    @XmlRootElement
    @XmlAccessorType(XmlAccessType.FIELD)
    public static class Book {
        @XmlAttribute
        long id;
        String title;
        @XmlElement(name = "author")
        List<String> authors = new ArrayList<>();
    }

    public static void main(String[] args) throws Exception {
        JAXBContext context = JAXBContext.newInstance(Book.class);
        String xml = "<book id='7'><title>Dune</title><author>Herbert</author></book>";
        Book book = (Book) context.createUnmarshaller().unmarshal(new StringReader(xml));
        book.authors.add("Anderson");
        Marshaller marshaller = context.createMarshaller();
        marshaller.setProperty(Marshaller.JAXB_FORMATTED_OUTPUT, true);
        marshaller.marshal(book, System.out);
    }
}
