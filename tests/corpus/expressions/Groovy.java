//DEPS org.apache.groovy:groovy:4.0.28
package com.example;

import groovy.lang.Binding;
import groovy.lang.GroovyShell;

public class Groovy {
    public static void main(String[] args) {
        Binding shared = new Binding();
        shared.setProperty("text", "I am shared data!");
        GroovyShell shell = new GroovyShell(shared);
        System.out.println(shell.evaluate("3 * 5"));
        shell.evaluate("println \"At the moment: $text\"; squares = (1..4).collect { it * it }");
        System.out.println(shared.getProperty("squares"));
    }
}
