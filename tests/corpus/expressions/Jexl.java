//DEPS org.apache.commons:commons-jexl3:3.7.1
package com.example;

import java.util.List;
import org.apache.commons.jexl3.JexlBuilder;
import org.apache.commons.jexl3.JexlContext;
import org.apache.commons.jexl3.JexlEngine;
import org.apache.commons.jexl3.MapContext;

public class Jexl {
    public static void main(String[] args) {
        JexlEngine jexl = new JexlBuilder().cache(512).strict(true).silent(false).create();
        JexlContext context = new MapContext();
        context.set("name", "world");
        context.set("prices", List.of(3, 4, 5));
        System.out.println(jexl.createExpression("'Hello ' + name.toUpperCase()").evaluate(context));
        System.out.println(jexl.createExpression("(prices[0] + prices[2]) * 1.5 > size(prices)").evaluate(context));
    }
}
