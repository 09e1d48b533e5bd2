//DEPS org.springframework:spring-expression:7.1.0
package com.example;

import java.util.List;
import org.springframework.expression.ExpressionParser;
import org.springframework.expression.spel.standard.SpelExpressionParser;

public class SpringExpression {
    public static class Inventor {
        public String getName() { return "Nikola Tesla"; }
        public List<String> getInventions() { return List.of("induction motor", "coil"); }
    }

    public static void main(String[] args) {
        ExpressionParser parser = new SpelExpressionParser();
        System.out.println(parser.parseExpression("'Hello World'.concat('!')").getValue());
        System.out.println(parser.parseExpression("'Hello World'.bytes.length").getValue());
        Inventor tesla = new Inventor();
        System.out.println(parser.parseExpression("name == 'Nikola Tesla'").getValue(tesla, Boolean.class));
        System.out.println(parser.parseExpression("inventions.?[length() > 4]").getValue(tesla));
    }
}
