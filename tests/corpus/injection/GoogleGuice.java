//DEPS com.google.inject:guice:7.0.0
package com.example;

import com.google.inject.AbstractModule;
import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.Provides;
import jakarta.inject.Inject;
import jakarta.inject.Qualifier;
import jakarta.inject.Singleton;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

public class GoogleGuice {
    @Qualifier
    @Retention(RetentionPolicy.RUNTIME)
    @interface Message {}

    interface Printer {
        void print(String text);
    }

    @Singleton
    static class ConsolePrinter implements Printer {
        @Override
        public void print(String text) { System.out.println(text); }
    }

    static class Greeter {
        private final Printer printer;
        private final String message;

        @Inject
        Greeter(Printer printer, @Message String message) {
            this.printer = printer;
            this.message = message;
        }

        void sayHello() { printer.print(message); }
    }

    static class DemoModule extends AbstractModule {
        @Override
        protected void configure() { bind(Printer.class).to(ConsolePrinter.class); }

        @Provides
        @Message
        static String provideMessage() { return "hello world"; }
    }

    public static void main(String[] args) {
        Injector injector = Guice.createInjector(new DemoModule());
        injector.getInstance(Greeter.class).sayHello();
        System.out.println(injector.getInstance(Printer.class) == injector.getInstance(Printer.class));
    }
}
