//DEPS ch.qos.logback:logback-classic:1.6.8
package com.example;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

public class Logback {
    private static final Logger logger = LoggerFactory.getLogger(Logback.class);

    public static void main(String[] args) {
        logger.info("Entering application.");
        MDC.put("user", "alice");
        logger.debug("Order {} has {} items", 1042, 3);
        LoggerFactory.getLogger("com.example.noisy").info("This is below the level");
        MDC.clear();
        logger.warn("Exiting application.");
    }
}
