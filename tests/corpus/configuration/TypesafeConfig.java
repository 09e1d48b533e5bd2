//DEPS com.typesafe:config:1.4.10
package com.example;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;

public class TypesafeConfig {
    public static void main(String[] args) {
        Config config = ConfigFactory.load();
        System.out.println(config.getString("app.greeting"));
        System.out.println(config.getDuration("app.timeout") + " " + config.getBytes("app.buffer"));
        System.out.println(config.getConfig("app").getIntList("ports"));
    }
}
