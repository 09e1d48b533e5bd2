//DEPS com.thoughtworks.xstream:xstream:1.4.21
package com.example;

import com.thoughtworks.xstream.XStream;

public class XStreamXml {
    static class PhoneNumber {
        private final int code;
        private final String number;

        PhoneNumber(int code, String number) {
            this.code = code;
            this.number = number;
        }
    }

    static class Person {
        private String name;
        private PhoneNumber phone;
    }

    public static void main(String[] args) {
        XStream xstream = new XStream();
        xstream.allowTypes(new Class<?>[] {Person.class, PhoneNumber.class});
        xstream.alias("person", Person.class);
        Person joe = new Person();
        joe.name = "Joe Walnes";
        joe.phone = new PhoneNumber(123, "1234-456");
        String xml = xstream.toXML(joe);
        System.out.println(xml);
        Person copy = (Person) xstream.fromXML(xml);
        System.out.println(copy.name + " " + copy.phone.code + " " + copy.phone.number);
    }
}
