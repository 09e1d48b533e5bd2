//DEPS net.datafaker:datafaker:2.7.0
package com.example;

import java.util.Locale;
import java.util.Random;
import net.datafaker.Faker;

public class DataFaker {
    public static void main(String[] args) {
        Faker faker = new Faker(Locale.ENGLISH, new Random(7));
        System.out.println(faker.name().fullName());
        System.out.println(faker.address().streetAddress());
    }
}
