//DEPS org.hibernate.validator:hibernate-validator:9.2.0.Final
//DEPS org.glassfish.expressly:expressly:6.0.0
package com.example;

import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Size;

public class HibernateValidator {
    public static class Car {
        @NotNull
        private final String manufacturer;
        @NotNull
        @Size(min = 2, max = 14)
        private final String licensePlate;
        @Min(2)
        private final int seatCount;

        Car(String manufacturer, String licensePlate, int seatCount) {
            this.manufacturer = manufacturer;
            this.licensePlate = licensePlate;
            this.seatCount = seatCount;
        }
    }

    public static void main(String[] args) {
        try (ValidatorFactory factory = Validation.buildDefaultValidatorFactory()) {
            Validator validator = factory.getValidator();
            System.out.println(validator.validate(new Car("Morris", "DD-AB-123", 4)).size());
            validator.validate(new Car(null, "D", 1)).stream()
                    .map(violation -> violation.getPropertyPath() + " " + violation.getMessage())
                    .sorted()
                    .forEach(System.out::println);
        }
    }
}
