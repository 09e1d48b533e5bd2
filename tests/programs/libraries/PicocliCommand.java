//DEPS info.picocli:picocli:4.7.6
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command line that annotations describe. */
@Command(name = "ship", mixinStandardHelpOptions = true, version = "1.2", subcommands = CommandLine.HelpCommand.class)
public class PicocliCommand implements Callable<Integer> {
    enum Speed { SLOW, FAST }

    @Option(names = {"-s", "--speed"}, description = "One of ${COMPLETION-CANDIDATES}.", defaultValue = "SLOW")
    private Speed speed;

    @Option(names = "--within", description = "The deadline.")
    private Duration within;

    @Option(names = "-D")
    private Map<String, BigDecimal> prices;

    @Parameters(arity = "0..*", paramLabel = "ITEM")
    private List<String> items;

    @Command(description = "Tracks a parcel.")
    int track(@Parameters(paramLabel = "ID") long id) {
        System.out.println("tracking " + id);
        return 3;
    }

    @Override
    public Integer call() {
        System.out.println(speed + " " + within + " " + prices + " " + items);
        return 0;
    }

    public static void main(String[] args) {
        String[] lines = {"-s FAST --within PT36H -Dtea=1.50 tea cups", "track 42", "--help", "-V", "--sped FAST", "help track"};
        for (String line : lines) {
            CommandLine command = new CommandLine(new PicocliCommand()).setErr(new PrintWriter(System.out, true));
            System.out.println("status " + command.execute(line.split(" ")));
        }
    }
}
