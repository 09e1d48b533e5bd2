//DEPS org.codehaus.janino:janino:3.1.12
package com.example;

import org.codehaus.janino.ExpressionEvaluator;
import org.codehaus.janino.ScriptEvaluator;

public class Janino {
    public static void main(String[] args) throws Exception {
        ExpressionEvaluator expression = new ExpressionEvaluator();
        expression.setParameters(new String[] {"a", "b"}, new Class<?>[] {int.class, int.class});
        expression.setExpressionType(int.class);
        expression.cook("a > b ? a + b : Math.abs(a - b)");
        System.out.println(expression.evaluate(new Object[] {19, 23}));

        ScriptEvaluator script = new ScriptEvaluator();
        script.cook("""
                static void greet(String name) { System.out.println("Hello " + name); }
                for (String name : "Ada Linus".split(" ")) {
                    greet(name);
                }
                """);
        script.evaluate(new Object[0]);
    }
}
