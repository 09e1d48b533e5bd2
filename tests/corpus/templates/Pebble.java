//DEPS io.pebbletemplates:pebble:3.2.4
package com.example;

import io.pebbletemplates.pebble.PebbleEngine;
import io.pebbletemplates.pebble.template.PebbleTemplate;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;

public class Pebble {
    public record Article(String title, int likes) {}

    public static void main(String[] args) throws Exception {
        PebbleEngine engine = new PebbleEngine.Builder().build();
        PebbleTemplate template = engine.getTemplate("templates/home.html");
        var articles = List.of(new Article("Stones & sand", 12), new Article("Gravel", 0));
        StringWriter writer = new StringWriter();
        template.evaluate(writer, Map.of("name", "Mitchell", "articles", articles));
        System.out.println(writer);
    }
}
