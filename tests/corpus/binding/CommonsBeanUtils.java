//DEPS commons-beanutils:commons-beanutils:1.11.0
package com.example;

import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.beanutils.BeanUtils;
import org.apache.commons.beanutils.PropertyUtils;

public class CommonsBeanUtils {
    public static class Employee {
        private String name;
        private int age;

        public String getName() { return name; }
        public void setName(String name) { this.name = name; }
        public int getAge() { return age; }
        public void setAge(int age) { this.age = age; }
    }

    public static void main(String[] args) throws Exception {
        Employee employee = new Employee();
        BeanUtils.populate(employee, Map.of("name", "Fred", "age", "41"));
        System.out.println(PropertyUtils.getSimpleProperty(employee, "age"));
        Employee copy = new Employee();
        BeanUtils.copyProperties(copy, employee);
        PropertyUtils.setProperty(copy, "name", "Wilma");
        System.out.println(new TreeMap<>(BeanUtils.describe(copy)));
    }
}
