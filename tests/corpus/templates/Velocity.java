//DEPS org.apache.velocity:velocity-engine-core:2.4.1
package com.example;

import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.velocity.VelocityContext;
import org.apache.velocity.app.VelocityEngine;
import org.apache.velocity.runtime.RuntimeConstants;
import org.apache.velocity.runtime.resource.loader.ClasspathResourceLoader;

public class Velocity {
    public static class Pet {
        private final String name;
        private final int price;

        Pet(String name, int price) {
            this.name = name;
            this.price = price;
        }

        public String getName() { return name; }
        public int getPrice() { return price; }
    }

    public static void main(String[] args) {
        VelocityEngine engine = new VelocityEngine();
        engine.setProperty(RuntimeConstants.RESOURCE_LOADERS, "classpath");
        engine.setProperty("resource.loader.classpath.class", ClasspathResourceLoader.class.getName());
        engine.init();

        List<Pet> pets = new ArrayList<>();
        pets.add(new Pet("horse", 900));
        pets.add(new Pet("parrot", 45));
        VelocityContext context = new VelocityContext();
        context.put("name", "Velocity");
        context.put("pets", pets);
        StringWriter writer = new StringWriter();
        engine.getTemplate("templates/pets.vm").merge(context, writer);
        System.out.print(writer);
    }
}
