//DEPS com.networknt:json-schema-validator:1.5.9
package com.example;

import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SpecVersion;

public class JsonSchemaValidator {
    public static void main(String[] args) {
        JsonSchemaFactory factory = JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012);
        JsonSchema schema = factory.getSchema(SchemaLocation.of("classpath:schema/product.json"));
        System.out.println(schema.validate("{\"id\": 1, \"name\": \"Door\"}", InputFormat.JSON));
        schema.validate("{\"id\": \"x\", \"price\": -1}", InputFormat.JSON).forEach(System.out::println);
    }
}
