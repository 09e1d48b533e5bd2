//DEPS org.thymeleaf:thymeleaf:3.1.7.RELEASE
package com.example;

import java.util.List;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.context.Context;
import org.thymeleaf.templatemode.TemplateMode;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

public class Thymeleaf {
    public static class Product {
        private final String name;
        private final boolean inStock;

        Product(String name, boolean inStock) {
            this.name = name;
            this.inStock = inStock;
        }

        public String getName() { return name; }
        public boolean isInStock() { return inStock; }
    }

    public static void main(String[] args) {
        ClassLoaderTemplateResolver resolver = new ClassLoaderTemplateResolver();
        resolver.setTemplateMode(TemplateMode.HTML);
        resolver.setPrefix("templates/");
        resolver.setSuffix(".html");
        TemplateEngine engine = new TemplateEngine();
        engine.setTemplateResolver(resolver);

        Context context = new Context();
        context.setVariable("user", "John Apricot");
        context.setVariable("products", List.of(new Product("Fresh Basil", true), new Product("Old Cheddar", false)));
        System.out.print(engine.process("home", context));
    }
}
