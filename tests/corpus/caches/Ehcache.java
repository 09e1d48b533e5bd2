//DEPS org.ehcache:ehcache:3.12.0
//DEPS org.glassfish.jaxb:jaxb-runtime:2.3.9
package com.example;

import org.ehcache.Cache;
import org.ehcache.CacheManager;
import org.ehcache.config.builders.CacheConfigurationBuilder;
import org.ehcache.config.builders.CacheManagerBuilder;
import org.ehcache.config.builders.ResourcePoolsBuilder;

public class Ehcache {
    public static void main(String[] args) {
        var configuration = CacheConfigurationBuilder.newCacheConfigurationBuilder(
                Long.class, String.class, ResourcePoolsBuilder.heap(10));
        try (CacheManager manager =
                CacheManagerBuilder.newCacheManagerBuilder().withCache("names", configuration).build(true)) {
            Cache<Long, String> names = manager.getCache("names", Long.class, String.class);
            names.put(1L, "da one!");
            System.out.println(names.get(1L) + " " + names.get(2L));
        }
    }
}
