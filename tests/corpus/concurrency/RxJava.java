//DEPS io.reactivex.rxjava3:rxjava:3.1.12
package com.example;

import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.schedulers.Schedulers;

public class RxJava {
    public static void main(String[] args) {
        Flowable.just("Hello world").subscribe(System.out::println);
        Flowable.range(1, 10)
                .observeOn(Schedulers.computation())
                .map(v -> v * v)
                .filter(v -> v % 3 == 0)
                .blockingSubscribe(System.out::println);
    }
}
