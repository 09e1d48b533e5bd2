import java.text.NumberFormat;
import java.util.Locale;

public class Localized {
    public static void main(String[] args) {
        String text = NumberFormat.getInstance(Locale.forLanguageTag(args[0])).format(-1234567.5);
        text.chars().forEach(System.out::println);
    }
}
