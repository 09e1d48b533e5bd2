//DEPS org.clojure:clojure:1.12.0
package com.example;

import clojure.java.api.Clojure;
import clojure.lang.IFn;

public class ClojureEval {
    public static void main(String[] args) {
        IFn plus = Clojure.var("clojure.core", "+");
        System.out.println(plus.invoke(1, 2));

        IFn load = Clojure.var("clojure.core", "load-string");
        IFn squares = (IFn) load.invoke("(fn [n] (reduce + (map #(* % %) (range n))))");
        System.out.println(squares.invoke(10));
    }
}
