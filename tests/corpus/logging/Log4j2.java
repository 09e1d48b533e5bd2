//DEPS org.apache.logging.log4j:log4j-core:2.26.1
package com.example;

import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;

public class Log4j2 {
    private static final Logger LOGGER = LogManager.getLogger();

    public static void main(String[] args) {
        LOGGER.info("Hello, {}!", "world");
        ThreadContext.put("table", "orders");
        LOGGER.warn("Truncating {} rows", () -> 6 * 7);
        LOGGER.debug("This is below the level");
    }
}
