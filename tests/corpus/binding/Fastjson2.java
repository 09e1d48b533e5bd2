//DEPS com.alibaba.fastjson2:fastjson2:2.0.66
package com.example;

import com.alibaba.fastjson2.JSON;
import com.alibaba.fastjson2.JSONObject;

public class Fastjson2 {
    public static class User {
        public int id;
        public String name;
    }

    public static void main(String[] args) {
        String text = "{\"id\": 2, \"name\": \"fastjson2\"}";
        JSONObject object = JSON.parseObject(text);
        System.out.println(object.getIntValue("id") + " " + object.getString("name"));
        User user = JSON.parseObject(text, User.class);
        user.id++;
        System.out.println(JSON.toJSONString(user));
    }
}
