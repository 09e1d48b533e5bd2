//DEPS org.apache.commons:commons-collections4:4.6.0
package com.example;

import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.BidiMap;
import org.apache.commons.collections4.CollectionUtils;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.collections4.bidimap.TreeBidiMap;
import org.apache.commons.collections4.map.LRUMap;

public class CommonsCollections {
    public static void main(String[] args) {
        BidiMap<String, Integer> numbers = new TreeBidiMap<>(Map.of("six", 6, "seven", 7));
        System.out.println(numbers.getKey(6) + " " + numbers.inverseBidiMap());
        Map<String, Integer> recent = new LRUMap<>(2);
        List.of("a", "bb", "ccc").forEach(key -> recent.put(key, key.length()));
        System.out.println(recent);
        System.out.println(CollectionUtils.intersection(List.of(1, 2, 3), List.of(2, 3, 4)));
        System.out.println(ListUtils.partition(List.of(1, 2, 3, 4, 5), 2));
    }
}
