import java.io.ByteArrayInputStream;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** Configures logging with the lines that it is given. */
public class ConfiguresLogging {
    public static void main(String[] args) throws Throwable {
        LogManager.getLogManager().readConfiguration(new ByteArrayInputStream(String.join("\n", args).getBytes()));
        Logger.getLogger("").info("logged");
    }
}
