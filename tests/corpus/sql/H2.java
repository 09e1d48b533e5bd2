//DEPS com.h2database:h2:2.5.252
package com.example;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;

public class H2 {
    public static void main(String[] args) throws Exception {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:mem:test", "sa", "")) {
            connection.createStatement().execute("create table test(id int primary key, name varchar(255))");
            PreparedStatement insert = connection.prepareStatement("insert into test values(?, ?)");
            for (String name : new String[] {"Hello", "Database"}) {
                insert.setInt(1, name.length());
                insert.setString(2, name);
                insert.executeUpdate();
            }
            ResultSet rows = connection.createStatement().executeQuery("select * from test order by name");
            while (rows.next()) {
                System.out.println(rows.getInt("id") + " " + rows.getString("name"));
            }
        }
    }
}
