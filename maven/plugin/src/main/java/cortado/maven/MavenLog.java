package cortado.maven;

import cortado.plugin.BuildLog;
import org.apache.maven.plugin.logging.Log;

/** Maven's log, with places in the form of {@code maven-compiler-plugin}. */
record MavenLog(Log log) implements BuildLog {
    @Override
    public void debug(String text) {
        log.debug(text);
    }

    @Override
    public void info(String text) {
        log.info(text);
    }

    @Override
    public void warn(String text) {
        log.warn(text);
    }

    @Override
    public void error(String text) {
        log.error(text);
    }

    @Override
    public String place(String file, int line) {
        return file + ":[" + line + ",1]";
    }
}
