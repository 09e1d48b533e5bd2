import java.util.Locale;

/** Formats a number in each locale that it is given as a tag, or after a colon as a bare language. */
@SuppressWarnings("deprecation")
public class FormatsNumbers {
    public static void main(String[] args) throws Throwable {
        for (String tag : args) {
            Locale locale = tag.startsWith(":") ? new Locale(tag.substring(1)) : Locale.forLanguageTag(tag);
            System.out.println(String.format(locale, "%,.1f", 12345.6).chars().sum());
        }
    }
}
