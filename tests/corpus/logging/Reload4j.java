//DEPS ch.qos.reload4j:reload4j:1.2.27
package com.example;

import org.apache.log4j.Logger;

public class Reload4j {
    private static final Logger logger = Logger.getLogger(Reload4j.class);

    public static void main(String[] args) {
        logger.info("Entering application.");
        logger.debug("This is below the level");
        logger.error("Exiting application.");
    }
}
