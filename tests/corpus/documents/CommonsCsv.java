//DEPS org.apache.commons:commons-csv:1.14.1
package com.example;

import java.io.StringReader;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

public class CommonsCsv {
    public static void main(String[] args) throws Exception {
        CSVFormat format = CSVFormat.RFC4180.builder().setHeader().setSkipHeaderRecord(true).get();
        CSVPrinter printer = new CSVPrinter(System.out, CSVFormat.TDF);
        for (CSVRecord record : format.parse(new StringReader("ID,Name\n1,\"Doe, Jane\"\n2,\"say \"\"hi\"\"\"\n"))) {
            printer.printRecord(record.get("Name"), record.get("ID"));
        }
        printer.flush();
    }
}
