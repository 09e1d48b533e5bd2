//DEPS com.google.guava:guava:33.8.0-jre
package com.example;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Multimaps;
import com.google.common.collect.TreeMultiset;
import com.google.common.hash.Hashing;
import java.nio.charset.StandardCharsets;

public class Guava {
    public static void main(String[] args) {
        var words = ImmutableList.copyOf(Splitter.on(',').trimResults().omitEmptyStrings().split("to, be,, or, not, to"));
        System.out.println(Joiner.on('|').join(words));
        System.out.println(TreeMultiset.create(words) + " " + Multimaps.index(words, String::length));
        LoadingCache<String, String> cache =
                CacheBuilder.newBuilder().maximumSize(100).build(CacheLoader.from(key -> key.toUpperCase()));
        System.out.println(cache.getUnchecked("guava") + " " + cache.size());
        System.out.println(Hashing.sha256().hashString("guava", StandardCharsets.UTF_8));
    }
}
