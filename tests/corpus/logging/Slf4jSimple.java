//DEPS org.slf4j:slf4j-simple:2.0.20
package com.example;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

public class Slf4jSimple {
    private static final Logger logger = LoggerFactory.getLogger(Slf4jSimple.class);

    public static void main(String[] args) {
        logger.info("Hello World");
        logger.debug("Temperature set to {}. Old value was {}.", 21, 18);
        logger.trace("This is below the level");
        logger.atWarn().setMessage("Disk is {}% full").addArgument(93).addKeyValue("disk", "sda").log();
    }
}
