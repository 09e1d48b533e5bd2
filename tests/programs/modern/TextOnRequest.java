// Parts of text handling that are linked only because a literal or a constant here shows their use.
import java.text.*;
import java.time.*;
import java.time.format.DateTimeFormatter;
import java.util.*;
import java.util.regex.Pattern;

public class TextOnRequest {
    public static void main(String[] args) {
        Object[] values = {12_345, List.of("a", "b", "c"), LocalDate.of(2020, 2, 3)};
        for (String pattern : List.of("{0, number, compact_short} {1,list,or}", "{2,dtf_date,long} {2,ISO_LOCAL_DATE}",
                "{0,number,percent} {0,number,#.0} {0,choice,0#few|9<{0,number,currency}}")) {
            MessageFormat format = new MessageFormat(pattern, Locale.US);
            System.out.println(format.format(values) + " " + format.toPattern());
        }
        System.out.println(DateTimeFormatter.ofLocalizedPattern("yMMMd").withLocale(Locale.US).format((LocalDate) values[2]));
        System.out.println(Calendar.getInstance(Locale.forLanguageTag("en-u-tz-jptyo")).getTimeZone().getID());
        System.out.println(Calendar.getInstance(Locale.forLanguageTag("en-u-ca-japanese")).getCalendarType());
        System.out.println(String.format(Locale.US, "%tZ", ZonedDateTime.of(2020, 7, 1, 0, 0, 0, 0, ZoneId.of("Asia/Calcutta"))));
        System.out.println(Arrays.deepToString(new DateFormatSymbols(Locale.US).getZoneStrings()).length());

        String text = "e\u0301\u03b1 x_y";
        System.out.println(text.replaceAll("\\X", ".") + text.replaceAll("\\p{IsGreek}", "g").replaceAll("_", "-"));
        System.out.println(text.replaceAll("\\p{InCombiningDiacriticalMarks}|\\p{IsWhite_Space}", ""));
        System.out.println(Pattern.compile("[\u00e9]", Pattern.CANON_EQ).matcher(text).find());
    }
}
