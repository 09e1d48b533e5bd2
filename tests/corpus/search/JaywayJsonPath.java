//DEPS com.jayway.jsonpath:json-path:3.0.0
package com.example;

import com.jayway.jsonpath.DocumentContext;
import com.jayway.jsonpath.JsonPath;
import java.util.List;

public class JaywayJsonPath {
    public static void main(String[] args) {
        DocumentContext store = JsonPath.parse("""
                {"book": [{"author": "Rees", "price": 8.95}, {"author": "Waugh", "price": 12.99}]}""");
        List<String> authors = store.read("$.book[*].author");
        System.out.println(authors);
        List<Object> cheap = store.read("$.book[?(@.price < 10)]");
        System.out.println(cheap);
        System.out.println(store.read("$.book.length()", Integer.class));
    }
}
