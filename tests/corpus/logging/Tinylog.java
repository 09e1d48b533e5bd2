//DEPS org.tinylog:tinylog-impl:2.7.0
package com.example;

import org.tinylog.Logger;
import org.tinylog.configuration.Configuration;

public class Tinylog {
    public static void main(String[] args) {
        Configuration.set("writer.stream", "out");
        Configuration.set("writer.format", "{level} {class-name}.{method}: {message}");
        Logger.info("Hello, {}!", "world");
        Logger.warn("{0.00} percent left", 12.345);
    }
}
