import java.util.Calendar;
import java.util.Locale;

/** Prints the time zone of each locale that it is given, unless that is the default. */
public class FindsZones {
    public static void main(String[] args) throws Throwable {
        for (String tag : args) {
            Locale locale = Locale.forLanguageTag(tag);
            System.out.println(locale.hasExtensions() ? Calendar.getInstance(locale).getTimeZone().getID() : "");
        }
    }
}
