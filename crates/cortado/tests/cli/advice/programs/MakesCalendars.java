import java.util.Calendar;

/** Prints the year 2020 in each calendar that it is given. */
public class MakesCalendars {
    public static void main(String[] args) throws Throwable {
        for (String type : args) {
            Calendar.Builder builder = new Calendar.Builder().setCalendarType(type).setInstant(1_590_000_000_000L);
            System.out.println(builder.build().get(Calendar.YEAR));
        }
    }
}
