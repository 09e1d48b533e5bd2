//DEPS com.univocity:univocity-parsers:2.9.1
package com.example;

import com.univocity.parsers.annotations.Parsed;
import com.univocity.parsers.annotations.Trim;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.CsvRoutines;
import java.io.StringReader;
import java.math.BigDecimal;

public class Univocity {
    public static class Row {
        @Trim
        @Parsed
        private String name;

        @Parsed(field = "amount")
        private BigDecimal price;
    }

    public static void main(String[] args) {
        StringReader input = new StringReader("name,amount\n tea ,2.50\n\"cake, large\",4\n");
        for (Row row : new CsvRoutines(new CsvParserSettings()).iterate(Row.class, input)) {
            System.out.println(row.name + " " + row.price);
        }
    }
}
