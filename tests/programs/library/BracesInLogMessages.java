// A log message whose braces are no argument of a MessageFormat stays as it is.
import java.util.logging.*;

public class BracesInLogMessages {
    public static void main(String[] args) {
        for (String message : new String[] {"{0} is plain", "{0} does not match a{1,3}", "{0} is in {1, 2, 3}"}) {
            LogRecord record = new LogRecord(Level.INFO, message);
            record.setParameters(new Object[] {"b"});
            System.out.println(new SimpleFormatter().formatMessage(record));
        }
    }
}
