//DEPS com.esotericsoftware:kryo:5.7.1
package com.example;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.util.ArrayList;
import java.util.List;

public class KryoBinary {
    public static class Message {
        String value;
        int count;
        List<String> tags = new ArrayList<>();
    }

    public static void main(String[] args) throws Exception {
        Kryo kryo = new Kryo();
        kryo.register(Message.class);
        kryo.register(ArrayList.class);
        Message message = new Message();
        message.value = "Hello Kryo!";
        message.count = 300;
        message.tags.add("greeting");
        try (Output output = new Output(new FileOutputStream("file.bin"))) {
            kryo.writeObject(output, message);
            System.out.println(output.total() + " bytes");
        }
        try (Input input = new Input(new FileInputStream("file.bin"))) {
            Message copy = kryo.readObject(input, Message.class);
            System.out.println(copy.value + " " + copy.count + " " + copy.tags);
        }
    }
}
