// The only format of dates here is a copy of the one that logging has by default.
import java.util.Date;
import java.util.Locale;

public class CopiedLogFormat {
    public static void main(String[] args) {
        String format = "%1$tb %1$td, %1$tY %1$tl:%1$tM:%1$tS %1$Tp %2$s%n%4$s: %5$s%6$s%n";
        String text = String.format(Locale.US, format, new Date(15_000_000_000L), "source", "logger", "INFO", "hello", "");
        // The day and the time depend on the zone.
        System.out.print(text.substring(0, 3) + text.substring(text.indexOf(" source")));
    }
}
