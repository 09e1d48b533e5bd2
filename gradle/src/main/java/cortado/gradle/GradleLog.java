package cortado.gradle;

import cortado.plugin.BuildLog;
import org.gradle.api.logging.Logger;

/** Gradle's log, with places in the form of javac. */
record GradleLog(Logger logger) implements BuildLog {
    /** Gradle's own debug level is too full to read. */
    @Override
    public void debug(String text) {
        logger.info(text);
    }

    @Override
    public void info(String text) {
        logger.lifecycle(text);
    }

    @Override
    public void warn(String text) {
        logger.warn("warning: " + text);
    }

    @Override
    public void error(String text) {
        logger.error(text);
    }

    @Override
    public String place(String file, int line) {
        return file + ":" + line + ":";
    }
}
