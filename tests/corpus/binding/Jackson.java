//DEPS com.fasterxml.jackson.core:jackson-databind:2.23.0
//DEPS com.fasterxml.jackson.datatype:jackson-datatype-jsr310:2.23.0
package com.example;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;

public class Jackson {
    public record Person(@JsonProperty("full_name") String name, LocalDate born, List<String> tags) {}

    public static void main(String[] args) throws Exception {
        ObjectMapper mapper = new ObjectMapper().registerModule(new JavaTimeModule());
        mapper.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
        String json = "{\"full_name\":\"Bob\",\"born\":\"2011-03-04\",\"tags\":[\"a\",\"b\"]}";
        Person person = mapper.readValue(json, Person.class);
        System.out.println(person);
        System.out.println(mapper.writerWithDefaultPrettyPrinter().writeValueAsString(person));
        System.out.println(mapper.readValue(json, new TypeReference<Map<String, Object>>() {}));
        System.out.println(mapper.readTree(json).at("/tags/1").asText());
    }
}
