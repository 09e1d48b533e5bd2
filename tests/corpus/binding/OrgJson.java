//DEPS org.json:json:20260814
package com.example;

import java.util.List;
import org.json.JSONArray;
import org.json.JSONObject;
import org.json.XML;

public class OrgJson {
    public static class City {
        public String getName() { return "Lyon"; }
        public int getPeople() { return 522_000; }
    }

    public static void main(String[] args) {
        JSONObject object = new JSONObject("{\"abc\": \"def\", \"price\": 1.50}");
        object.put("list", new JSONArray(List.of(1, 2, 3))).put("city", new JSONObject(new City()));
        System.out.println(object.toString(2));
        System.out.println(object.query("/city/name") + " " + object.getDouble("price"));
        System.out.println(XML.toString(object.getJSONObject("city"), "city"));
    }
}
