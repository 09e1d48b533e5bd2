package cortado.runtime.text;

import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import java.text.DecimalFormatSymbols;
import java.util.Formattable;
import java.util.Formatter;
import java.util.Locale;

/** The pieces of the calls of {@code String.format} that the compiler has turned into concatenation. */
final class SimpleFormats {
    /** False for as long as the default locale is known to have ASCII digits, which need no looking up. */
    static boolean mayHaveOtherDigits = !Locale.getDefault(Locale.Category.FORMAT).equals(Locale.ENGLISH);

    private SimpleFormats() {}

    @ForEachConstant("mayHaveOtherDigits")
    static void findOtherDigits(Locale locale) {
        if (!mayHaveOtherDigits
                && DefaultLocale.isAlternative(locale)
                && DecimalFormatSymbols.getInstance(locale).getZeroDigit() != '0') {
            mayHaveOtherDigits = true;
        }
    }

    @ForEachConstant(value = "mayHaveOtherDigits", skipsJdk = true, containing = {"-", "_", "locale:"})
    static void findNamedOtherDigits(String literal) {
        for (Locale locale : LocaleRequests.namedBy(literal)) {
            findOtherDigits(locale);
        }
    }

    @Inline
    static String text(Object argument) {
        if (argument instanceof Formattable formattable) {
            return new Formatter().format("%s", formattable).toString();
        }
        return argument == null ? "null" : argument.toString();
    }

    /** Prints the low {@code size} bytes as an unsigned number. */
    static String hexadecimal(long value, int size, boolean isUpperCase) {
        long bits = value & -1L >>> 64 - 8 * size;
        StringBuilder text = new StringBuilder();
        for (int shift = Math.max(0, 63 - Long.numberOfLeadingZeros(bits)) & ~3; shift >= 0; shift -= 4) {
            int digit = (int) (bits >>> shift) & 0xf;
            text.append((char) (digit < 10 ? '0' + digit : (isUpperCase ? 'A' : 'a') + digit - 10));
        }
        return text.toString();
    }

    static String pad(String number, int width, boolean usesZeros) {
        boolean leadsWithSign = usesZeros && number.charAt(0) == '-';
        StringBuilder text = new StringBuilder().append(leadsWithSign ? "-" : "");
        for (int length = number.length(); length < width; length++) {
            text.append(usesZeros ? '0' : ' ');
        }
        return text.append(leadsWithSign ? number.substring(1) : number).toString();
    }

    static String localize(String number) {
        if (!mayHaveOtherDigits) {
            return number;
        }
        char zero = NumberSymbols.of(Locale.getDefault(Locale.Category.FORMAT)).getZeroDigit();
        char[] text = number.toCharArray();
        for (int i = 0; i < text.length; i++) {
            text[i] = text[i] >= '0' ? (char) (text[i] - '0' + zero) : text[i];
        }
        return new String(text);
    }
}
