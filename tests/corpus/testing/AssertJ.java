//DEPS org.assertj:assertj-core:3.27.7
package com.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;

public class AssertJ {
    public record Hobbit(String name, int age) {}

    public static void main(String[] args) {
        Hobbit frodo = new Hobbit("Frodo", 33);
        assertThat(frodo.name()).startsWith("Fro").isEqualToIgnoringCase("frodo");
        assertThat(List.of(frodo, new Hobbit("Sam", 38))).hasSize(2).extracting("name").contains("Sam");
        assertThat(frodo).usingRecursiveComparison().isEqualTo(new Hobbit("Frodo", 33));
        assertThatThrownBy(() -> Integer.parseInt("x")).isInstanceOf(NumberFormatException.class);
        try {
            assertThat(frodo.age()).as("check %s's age", frodo.name()).isEqualTo(100);
        } catch (AssertionError e) {
            System.out.println(e.getMessage());
        }
    }
}
