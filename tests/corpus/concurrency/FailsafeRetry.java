//DEPS dev.failsafe:failsafe:3.3.2
package com.example;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

public class FailsafeRetry {
    public static void main(String[] args) {
        RetryPolicy<String> policy = RetryPolicy.<String>builder()
                .handle(IOException.class)
                .withDelay(Duration.ofMillis(5))
                .onRetry(event -> System.out.println("retry after " + event.getLastException().getMessage()))
                .build();
        AtomicInteger attempts = new AtomicInteger();
        System.out.println(Failsafe.with(policy).get(() -> {
            if (attempts.incrementAndGet() < 3) {
                throw new IOException("attempt " + attempts);
            }
            return "done";
        }));
    }
}
