//DEPS com.github.ben-manes.caffeine:caffeine:3.3.1
package com.example;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import java.time.Duration;

public class CaffeineCache {
    public static void main(String[] args) {
        LoadingCache<String, Integer> lengths = Caffeine.newBuilder()
                .maximumSize(10_000)
                .expireAfterWrite(Duration.ofMinutes(5))
                .recordStats()
                .build(String::length);
        System.out.println(lengths.get("espresso") + " " + lengths.get("espresso") + " " + lengths.get("tea"));
        lengths.invalidate("tea");
        System.out.println(lengths.getIfPresent("tea"));
        System.out.println(lengths.stats().hitCount() + " hits, " + lengths.stats().missCount() + " misses");
    }
}
