//DEPS org.tomlj:tomlj:1.1.1
package com.example;

import org.tomlj.Toml;
import org.tomlj.TomlParseResult;

public class Tomlj {
    public static void main(String[] args) {
        TomlParseResult result = Toml.parse("title = 'Shop'\n[server]\nports = [80, 443]\nsince = 2020-04-01\n");
        System.out.println(result.getString("title") + " " + result.getArray("server.ports").toList());
        System.out.println(result.getLocalDate("server.since"));
        Toml.parse("broken = ").errors().forEach(System.out::println);
    }
}
