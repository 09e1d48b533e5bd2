//DEPS com.github.spullara.mustache.java:compiler:0.9.14
package com.example;

import com.github.mustachejava.DefaultMustacheFactory;
import com.github.mustachejava.Mustache;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;

public class MustacheJava {
    static class Item {
        String name;
        String price;
        List<String> features;

        Item(String name, String price, List<String> features) {
            this.name = name;
            this.price = price;
            this.features = features;
        }
    }

    List<Item> items() {
        return Arrays.asList(
                new Item("Item 1", "$19.99", Arrays.asList("New!", "Awesome!")),
                new Item("Item 2", "$29.99", Arrays.asList("Old & ugly")));
    }

    public static void main(String[] args) throws Exception {
        Mustache mustache = new DefaultMustacheFactory().compile("items.mustache");
        mustache.execute(new PrintWriter(System.out), new MustacheJava()).flush();
    }
}
