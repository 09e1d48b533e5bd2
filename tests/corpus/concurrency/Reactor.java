//DEPS io.projectreactor:reactor-core:3.9.0
package com.example;

import java.time.Duration;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

public class Reactor {
    public static void main(String[] args) {
        Flux.range(1, 4)
                .map(i -> 12 / (3 - i))
                .subscribe(System.out::println, error -> System.out.println("Error: " + error));
        Flux<String> words = Flux.just("foo", "bar").delayElements(Duration.ofMillis(10));
        System.out.println(words.concatWith(Mono.just("baz")).map(String::toUpperCase).collectList().block());
    }
}
