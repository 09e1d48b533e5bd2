//DEPS org.picocontainer:picocontainer:2.16
package com.example;

import org.picocontainer.DefaultPicoContainer;
import org.picocontainer.MutablePicoContainer;
import org.picocontainer.Startable;
import org.picocontainer.behaviors.Caching;

public class PicoContainer {
    public interface Peelable {
        void peel();
    }

    public static class Apple implements Peelable {
        @Override
        public void peel() { System.out.println("peeling an apple"); }
    }

    public static class Peeler implements Startable {
        private final Peelable fruit;

        public Peeler(Peelable fruit) { this.fruit = fruit; }

        @Override
        public void start() { fruit.peel(); }

        @Override
        public void stop() { System.out.println("stopped"); }
    }

    public static void main(String[] args) {
        MutablePicoContainer pico = new DefaultPicoContainer(new Caching());
        pico.addComponent(Apple.class);
        pico.addComponent(Peeler.class);
        pico.start();
        System.out.println(pico.getComponent(Peeler.class) == pico.getComponent(Peeler.class));
        pico.stop();
    }
}
