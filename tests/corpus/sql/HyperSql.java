//DEPS org.hsqldb:hsqldb:2.7.4
package com.example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

public class HyperSql {
    public static void main(String[] args) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:hsqldb:mem:shop", "SA", "");
                Statement statement = connection.createStatement()) {
            statement.execute("create table item (id int primary key, name varchar(20), price decimal(6, 2))");
            statement.execute("insert into item values (1, 'tea', 2.50), (2, 'cake', 3.75)");
            try (ResultSet rows = statement.executeQuery("select name, price * 2 from item order by name")) {
                while (rows.next()) {
                    System.out.println(rows.getString(1) + " " + rows.getBigDecimal(2));
                }
            }
        }
    }
}
