//DEPS org.antlr:ST4:4.3.4
package com.example;

import java.util.List;
import org.stringtemplate.v4.ST;

public class StringTemplate {
    public static class User {
        public String getName() {
            return "Ada";
        }
    }

    public static void main(String[] args) {
        ST template = new ST("Hello, <user.name>! <items:{item | <i>. <item>}; separator=\", \">");
        template.add("user", new User()).add("items", List.of("tea", "cake"));
        System.out.println(template.render());
    }
}
