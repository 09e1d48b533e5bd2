//DEPS com.google.code.gson:gson:2.15.0
package com.example;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.annotations.SerializedName;
import com.google.gson.reflect.TypeToken;
import java.util.List;

public class GoogleGson {
    enum Level { LOW, HIGH }

    static class Task {
        @SerializedName("task_name")
        private String name;
        private Level level;
        private int[] hours;
        private transient int cache = 3;
    }

    public static void main(String[] args) {
        Gson gson = new GsonBuilder().setPrettyPrinting().create();
        String json = "[{\"task_name\":\"write\",\"level\":\"HIGH\",\"hours\":[1,2]},{\"task_name\":\"rest\"}]";
        List<Task> tasks = gson.fromJson(json, new TypeToken<List<Task>>() {});
        System.out.println(tasks.get(0).name + " " + tasks.get(0).level);
        System.out.println(gson.toJson(tasks));
    }
}
