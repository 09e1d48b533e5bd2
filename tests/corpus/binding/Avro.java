//DEPS org.apache.avro:avro:1.12.2
package com.example;

import java.io.File;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;

public class Avro {
    public static void main(String[] args) throws Exception {
        Schema schema = new Schema.Parser().parse(Avro.class.getResourceAsStream("/user.avsc"));
        GenericRecord user = new GenericData.Record(schema);
        user.put("name", "Alyssa");
        user.put("favorite_number", 256);

        File file = new File("users.avro");
        try (var writer = new DataFileWriter<GenericRecord>(new GenericDatumWriter<>(schema))) {
            writer.create(schema, file);
            writer.append(user);
        }
        try (var reader = new DataFileReader<GenericRecord>(file, new GenericDatumReader<>(schema))) {
            reader.forEach(System.out::println);
        }
    }
}
