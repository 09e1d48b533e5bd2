//DEPS org.apache.commons:commons-configuration2:2.15.1
//DEPS commons-beanutils:commons-beanutils:1.11.0
package com.example;

import org.apache.commons.configuration2.Configuration;
import org.apache.commons.configuration2.builder.fluent.Configurations;

public class CommonsConfiguration {
    public static void main(String[] args) throws Exception {
        Configuration config = new Configurations().properties("database.properties");
        System.out.println(config.getString("database.label"));
        System.out.println(config.getInt("database.port") + " " + config.getLong("database.timeout", 60_000));
        System.out.println(config.getList(String.class, "database.role"));
    }
}
