//DEPS com.fasterxml.jackson.dataformat:jackson-dataformat-xml:2.23.0
package com.example;

import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import com.fasterxml.jackson.dataformat.xml.annotation.JacksonXmlProperty;
import java.util.List;

public class JacksonXml {
    public static class Simple {
        @JacksonXmlProperty(isAttribute = true)
        public int x = 1;
        public int y = 2;
        public List<String> names = List.of("one", "two");
    }

    public static void main(String[] args) throws Exception {
        XmlMapper mapper = new XmlMapper();
        System.out.println(mapper.writeValueAsString(new Simple()));
        Simple value = mapper.readValue("<Simple x='5'><y>7</y><names><names>z</names></names></Simple>", Simple.class);
        System.out.println(value.x + " " + value.y + " " + value.names);
    }
}
