//DEPS net.bytebuddy:byte-buddy:1.18.17
package com.example;

import net.bytebuddy.ByteBuddy;
import net.bytebuddy.implementation.FixedValue;
import net.bytebuddy.matcher.ElementMatchers;

public class ByteBuddySubclass {
    public static void main(String[] args) throws Exception {
        Class<?> type = new ByteBuddy()
                .subclass(Object.class)
                .method(ElementMatchers.named("toString"))
                .intercept(FixedValue.value("Hello World!"))
                .make()
                .load(ByteBuddySubclass.class.getClassLoader())
                .getLoaded();
        System.out.println(type.getDeclaredConstructor().newInstance());
    }
}
