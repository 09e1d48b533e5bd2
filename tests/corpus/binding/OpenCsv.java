//DEPS com.opencsv:opencsv:5.12.0
package com.example;

import com.opencsv.bean.CsvBindByName;
import com.opencsv.bean.CsvToBeanBuilder;
import com.opencsv.bean.StatefulBeanToCsvBuilder;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.List;

public class OpenCsv {
    public static class Visitor {
        @CsvBindByName
        private String name;
        @CsvBindByName(column = "visits", required = true)
        private int count;

        public String getName() { return name; }
        public int getCount() { return count; }
    }

    public static void main(String[] args) throws Exception {
        StringReader csv = new StringReader("name,visits\n\"Doe, John\",12\nJane,23\n");
        List<Visitor> visitors = new CsvToBeanBuilder<Visitor>(csv).withType(Visitor.class).build().parse();
        visitors.forEach(visitor -> System.out.println(visitor.getName() + ": " + visitor.getCount()));
        StringWriter writer = new StringWriter();
        new StatefulBeanToCsvBuilder<Visitor>(writer).build().write(visitors);
        System.out.print(writer);
    }
}
