//DEPS org.springframework:spring-context:7.1.0
package com.example;

import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

public class SpringContext {
    public interface MessageService {
        String getMessage();
    }

    public record MessagePrinter(MessageService service) {
        void print() { System.out.println(service.getMessage()); }
    }

    @Configuration
    public static class AppConfig {
        @Bean
        public MessageService messageService() { return () -> "Hello World!"; }

        @Bean
        public MessagePrinter messagePrinter() { return new MessagePrinter(messageService()); }
    }

    public static void main(String[] args) {
        try (var context = new AnnotationConfigApplicationContext(AppConfig.class)) {
            MessagePrinter printer = context.getBean(MessagePrinter.class);
            printer.print();
            System.out.println(printer.service() == context.getBean(MessageService.class));
        }
    }
}
