import java.util.Calendar;
import java.util.Locale;

/** Prints the year 2020 in the calendar of each locale that it is given. */
public class MakesCalendars {
    public static void main(String[] args) throws Throwable {
        for (String tag : args) {
            Calendar calendar = Calendar.getInstance(Locale.forLanguageTag(tag));
            calendar.setTimeInMillis(1_590_000_000_000L);
            System.out.println(calendar.get(Calendar.YEAR));
        }
    }
}
