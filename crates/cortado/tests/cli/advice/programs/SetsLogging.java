import java.util.logging.Logger;

/** Sets the property that it is given, and logs. */
public class SetsLogging {
    public static void main(String[] args) throws Throwable {
        System.setProperty(args[0], args[1]);
        System.out.println(Logger.getLogger("").getHandlers().length);
    }
}
