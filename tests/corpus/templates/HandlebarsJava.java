//DEPS com.github.jknack:handlebars:4.5.8
package com.example;

import com.github.jknack.handlebars.Handlebars;
import com.github.jknack.handlebars.Helper;
import com.github.jknack.handlebars.io.ClassPathTemplateLoader;
import java.util.List;
import java.util.Map;

public class HandlebarsJava {
    public static class Post {
        private final String title;

        Post(String title) { this.title = title; }

        public String getTitle() { return title; }
    }

    public static void main(String[] args) throws Exception {
        Handlebars handlebars = new Handlebars(new ClassPathTemplateLoader("/templates", ".hbs"));
        handlebars.registerHelper("shout", (Helper<String>) (text, options) -> text.toUpperCase() + "!");
        System.out.println(handlebars.compileInline("Hello {{this}}!").apply("Handlebars.java"));
        var posts = List.of(new Post("First <post>"), new Post("Second"));
        System.out.print(handlebars.compile("blog").apply(Map.of("author", "ada", "posts", posts)));
    }
}
