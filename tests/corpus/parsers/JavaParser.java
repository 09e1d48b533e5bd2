//DEPS com.github.javaparser:javaparser-core:3.28.2
package com.example;

import com.github.javaparser.StaticJavaParser;
import com.github.javaparser.ast.CompilationUnit;
import com.github.javaparser.ast.body.MethodDeclaration;

public class JavaParser {
    public static void main(String[] args) {
        CompilationUnit unit = StaticJavaParser.parse("class A { int twice(int x) { return 2*x; } void run() {} }");
        unit.findAll(MethodDeclaration.class).forEach(method -> System.out.println(method.getDeclarationAsString()));
        unit.getClassByName("A").orElseThrow().addField("String", "name").setPrivate(true).createGetter();
        System.out.print(unit);
    }
}
