import java.util.spi.ToolProvider;

/** Runs the JDK's tool that the first argument names. */
public class RunsTools {
    public static void main(String[] args) {
        ToolProvider.findFirst(args[0]).ifPresentOrElse(
                tool -> System.out.println(tool.run(System.out, System.out, args[1].split(","))),
                () -> System.out.println("no such tool"));
    }
}
