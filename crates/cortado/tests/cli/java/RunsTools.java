import java.util.Locale;
import java.util.spi.ToolProvider;

/** Runs the JDK's tool that the first argument names, with the second's options, in the third's language. */
public class RunsTools {
    public static void main(String[] args) {
        if (args.length > 2) {
            Locale.setDefault(Locale.forLanguageTag(args[2]));
        }
        ToolProvider.findFirst(args[0]).ifPresentOrElse(
                tool -> System.out.println(tool.run(System.out, System.out, args[1].split(","))),
                () -> System.out.println("no such tool"));
    }
}
