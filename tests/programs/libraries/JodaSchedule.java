//DEPS joda-time:joda-time:2.12.2
import org.joda.time.DateTime;
import org.joda.time.DateTimeZone;
import org.joda.time.Days;
import org.joda.time.LocalDate;
import org.joda.time.Period;
import org.joda.time.chrono.IslamicChronology;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.PeriodFormat;

/** Dates, with time zones that are resources under computed names. */
public class JodaSchedule {
    public static void main(String[] args) {
        DateTime meeting = new DateTime(2024, 3, 30, 9, 30, DateTimeZone.forID("Europe/Paris"));
        for (String zone : new String[] {"America/New_York", "Asia/Kolkata"}) {
            DateTime there = meeting.plusDays(1).withZone(DateTimeZone.forID(zone));
            System.out.println(DateTimeFormat.forPattern("EEEE d MMMM yyyy, h:mm a z").print(there));
        }
        System.out.println(PeriodFormat.getDefault().print(new Period(meeting, meeting.plusHours(1000))));
        System.out.println(Days.daysBetween(LocalDate.parse("1999-12-31"), meeting.toLocalDate()).getDays());
        System.out.println(meeting.withChronology(IslamicChronology.getInstanceUTC()));
    }
}
