//DEPS io.github.resilience4j:resilience4j-retry:2.4.0
package com.example;

import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import io.github.resilience4j.retry.RetryRegistry;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

public class Resilience4j {
    public static void main(String[] args) {
        RetryConfig config = RetryConfig.custom().maxAttempts(3).waitDuration(Duration.ofMillis(10)).build();
        Retry retry = RetryRegistry.of(config).retry("backend");
        retry.getEventPublisher().onRetry(event -> System.out.println("retry " + event.getNumberOfRetryAttempts()));
        AtomicInteger calls = new AtomicInteger();
        System.out.println(retry.executeSupplier(() -> {
            if (calls.incrementAndGet() < 3) {
                throw new IllegalStateException("busy");
            }
            return "Hello world";
        }));
    }
}
