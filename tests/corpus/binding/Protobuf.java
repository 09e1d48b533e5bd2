//DEPS com.google.protobuf:protobuf-java:4.36.2
package com.example;

import com.google.protobuf.Api;
import com.google.protobuf.Method;
import com.google.protobuf.TextFormat;

/** The library's own generated messages stand in for those that protoc would write. */
public class Protobuf {
    public static void main(String[] args) throws Exception {
        Api api = Api.newBuilder()
                .setName("AddressBook")
                .setVersion("1.2")
                .addMethods(Method.newBuilder().setName("ListPeople").setResponseStreaming(true))
                .build();
        byte[] bytes = api.toByteArray();
        Api copy = Api.parseFrom(bytes);
        System.out.println(bytes.length + " bytes, equal: " + copy.equals(api));
        System.out.print(TextFormat.printer().printToString(copy));
    }
}
