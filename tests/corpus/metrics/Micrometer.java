//DEPS io.micrometer:micrometer-core:1.18.0
package com.example;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

public class Micrometer {
    public static void main(String[] args) {
        MeterRegistry registry = new SimpleMeterRegistry();
        Counter orders = Counter.builder("orders").tag("region", "eu").register(registry);
        orders.increment();
        orders.increment(2);
        AtomicInteger queue = registry.gauge("queue.size", new AtomicInteger());
        queue.set(7);
        Timer timer = Timer.builder("requests").publishPercentiles(0.5).register(registry);
        timer.record(Duration.ofMillis(120));
        timer.record(Duration.ofMillis(80));

        System.out.println(orders.getId() + " " + orders.count());
        System.out.println(registry.get("queue.size").gauge().value() + " of " + queue);
        System.out.println(timer.count() + " requests, mean " + timer.mean(TimeUnit.MILLISECONDS));
    }
}
