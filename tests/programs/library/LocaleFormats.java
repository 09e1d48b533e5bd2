// Covers constant formats, the locales that a program names, and dates as text.
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.util.*;

public class LocaleFormats {
    static String simple(int number, Object object) {
        return String.format("%d|%05d|%4d|%x|%04X|%x|%c|%s|%%%n", number, number, (long) number, number, (byte) number,
                (long) number, 'c', object);
    }

    @SuppressWarnings("deprecation")
    static void availableLocales() {
        Set<String> names = new TreeSet<>();
        for (Locale locale : Locale.getAvailableLocales()) {
            names.add(locale.toString());
        }
        System.out.println(names.size() + " " + names.hashCode() + " " + names.contains("en_US") + " "
                + Arrays.asList(NumberFormat.getAvailableLocales()).contains(Locale.GERMANY));
    }

    static void thaiWords() {
        BreakIterator words = BreakIterator.getWordInstance(Locale.forLanguageTag("th"));
        words.setText("การทดลองภาษาไทย");
        while (words.next() != BreakIterator.DONE) {
            System.out.println(words.current());
        }
    }

    public static void main(String[] args) {
        availableLocales();
        thaiWords();
        Formattable custom = (formatter, flags, width, precision) -> formatter.format("custom");
        System.out.print(simple(-42, null) + simple(0, custom) + simple(Integer.MIN_VALUE, List.of(1)));

        for (String text : List.of("", ",", "a", ",a,,b,,")) {
            System.out.println(List.of(text.split(",")) + " " + List.of(text.split("\\,", -1)) + " "
                    + List.of(text.split(",", 2)));
        }
        for (double value : new double[] {0, -0.0, 1, 0.1, -255.5, Double.MIN_VALUE, Double.MAX_VALUE, Double.NaN}) {
            System.out.println(Double.toHexString(value) + " " + Float.toHexString((float) value));
        }

        Locale built = new Locale.Builder().setLanguage("pt").setRegion("BR").build();
        System.out.println(String.format(built, "%,.1f", 1234.5));
        for (String tag : List.of("sr-Latn-RS", "es-419")) {
            System.out.println(String.format(Locale.forLanguageTag(tag), "%,.1f", 1234.5));
        }
        System.out.println(java.time.chrono.HijrahDate.from(LocalDate.of(2020, 1, 1)));

        LocalDateTime time = LocalDateTime.of(2024, 9, 3, 15, 4);
        for (Locale locale : List.of(Locale.ROOT, Locale.UK, Locale.GERMANY, new Locale("es", "MX"))) {
            System.out.println(String.format(locale, "%,.2f %tB", 1234567.891, time));
            System.out.println(NumberFormat.getCurrencyInstance(locale).format(-12.5));
            System.out.println(
                    DateTimeFormatter.ofLocalizedDateTime(FormatStyle.MEDIUM).withLocale(locale).format(time));
        }
        for (String tag : List.of("de-CH", "fr-FR")) {
            System.out.println(String.format(Locale.forLanguageTag(tag), "%,d", 1234567));
        }
        System.out.println(
                time.format(DateTimeFormatter.ofPattern("EEE d MMM yyyy h:mm a")) + " " + new Date(0).getTime());
        System.out.println("İI\u0307 ΟΔΟΣ".toLowerCase(new Locale("tr")) + " " + Locale.US.getDisplayName());

        Locale.setDefault(Locale.forLanguageTag("ar-EG"));
        System.out.print(simple(-42, "digits"));
    }
}
