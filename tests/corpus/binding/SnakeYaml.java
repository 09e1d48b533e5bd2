//DEPS org.yaml:snakeyaml:2.7
package com.example;

import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.yaml.snakeyaml.Yaml;

public class SnakeYaml {
    public static class Contact {
        public String type;
        public long number;
    }

    public static class Customer {
        private String name;
        private List<Contact> contacts;

        public String getName() { return name; }
        public void setName(String name) { this.name = name; }
        public List<Contact> getContacts() { return contacts; }
        public void setContacts(List<Contact> contacts) { this.contacts = contacts; }
    }

    public static void main(String[] args) throws Exception {
        Yaml yaml = new Yaml();
        Map<String, Object> map = yaml.load("a: 1\nb: [true, 2.5, text]");
        System.out.println(map);
        try (InputStream in = SnakeYaml.class.getClassLoader().getResourceAsStream("customer.yaml")) {
            Customer customer = yaml.loadAs(in, Customer.class);
            System.out.println(customer.getName() + " " + customer.getContacts().get(1).number);
            System.out.print(yaml.dumpAsMap(customer));
        }
    }
}
