//DEPS org.freemarker:freemarker:2.3.35
package com.example;

import freemarker.template.Configuration;
import freemarker.template.TemplateExceptionHandler;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Map;

public class FreeMarker {
    public static class Product {
        private final String name;
        private final double price;

        Product(String name, double price) {
            this.name = name;
            this.price = price;
        }

        public String getName() { return name; }
        public double getPrice() { return price; }
    }

    public static void main(String[] args) throws Exception {
        Configuration cfg = new Configuration(Configuration.VERSION_2_3_34);
        cfg.setClassForTemplateLoading(FreeMarker.class, "/templates");
        cfg.setDefaultEncoding("UTF-8");
        cfg.setTemplateExceptionHandler(TemplateExceptionHandler.RETHROW_HANDLER);

        var products = List.of(new Product("green mouse", 12.5), new Product("cat & dog", 1200));
        Writer out = new OutputStreamWriter(System.out);
        cfg.getTemplate("welcome.ftlh").process(Map.of("user", "Big Joe", "products", products), out);
        out.flush();
    }
}
