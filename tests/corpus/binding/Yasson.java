//DEPS org.eclipse:yasson:3.0.4
package com.example;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.time.LocalDate;
import java.util.List;

public class Yasson {
    public static class Dog {
        public String name;
        public LocalDate born;
        public List<String> tricks;
    }

    public static void main(String[] args) {
        Dog dog = new Dog();
        dog.name = "Falco";
        dog.born = LocalDate.of(2020, 4, 1);
        dog.tricks = List.of("sit", "fetch");
        Jsonb jsonb = JsonbBuilder.create();
        String json = jsonb.toJson(dog);
        System.out.println(json);
        System.out.println(jsonb.fromJson(json, Dog.class).born.getDayOfWeek());
    }
}
