//DEPS org.eclipse.collections:eclipse-collections:13.0.0
package com.example;

import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;

public class EclipseCollections {
    public static void main(String[] args) {
        MutableList<String> pets = Lists.mutable.with("cat", "dog", "hamster", "cat", "turtle");
        System.out.println(pets.select(pet -> pet.length() > 3).collect(String::toUpperCase).makeString(", "));
        System.out.println(pets.toBag().occurrencesOf("cat") + " " + pets.groupBy(String::length).get(3));
        System.out.println(IntLists.immutable.with(3, 1, 2).toSortedList() + " " + pets.collectInt(String::length).sum());
    }
}
