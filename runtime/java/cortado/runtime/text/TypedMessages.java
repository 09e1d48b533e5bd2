package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import cortado.runtime.loader.Resource;
import java.text.CompactNumberFormat;
import java.text.Format;
import java.text.NumberFormat;
import java.time.format.DateTimeFormatter;
import java.time.format.FormatStyle;
import java.util.Arrays;
import java.util.Locale;

/**
 * The typed arguments of {@code MessageFormat}, such as {@code {0,number}}, which reach every other kind of format.
 * They are linked if a literal or a linked text file has one, and the linker asks for them if the user's own code uses
 * the class. The types that JDK 23 added are a second step.
 */
public final class TypedMessages {
    private static final String[] CLASSIC_TYPES = {"number", "date", "time", "choice"};
    private static final String[] MODERN_PREFIXES = {"dtf_", "iso_", "basic_iso_", "rfc_1123", "compact_"};

    /** {@code ,list} starts too many other words to be a prefix. */
    private static final String LIST_TYPE = "list";

    private static final int LONGEST_WORD = 32;

    @Cache
    private static boolean areLinked;

    @Cache
    private static boolean areModernLinked;

    private TypedMessages() {}

    @Fold
    static void link() {
        areLinked = true;
    }

    /** A text such as <code>{1,3}</code> is no argument, and callers such as logging expect the JDK's exception. */
    private static void require(String type) {
        if (!areLinked && !Stage.isBuildTime()) {
            String word = Ascii.lowerCase(type.trim());
            if (!word.isEmpty() && !isClassic(word) && !isModern(word)) {
                throw new IllegalArgumentException("unknown format type: ".concat(type));
            }
        }
        Features.require(
                areLinked, "typed arguments of messages were not linked; build with -D cortado.link=typed-messages");
    }

    private static void requireModern() {
        Features.require(
                areModernLinked, "this type of argument was not linked; build with -D cortado.link=all-message-types");
    }

    @ForEachConstant(value = "areLinked", isGuess = false, containing = "{")
    static void findInPattern(String text) {
        if (Features.has(text, "{")) {
            search(text);
        }
    }

    /** The application may also put a pattern together from parts. */
    @ForEachConstant(value = "areLinked", skipsJdk = true, isGuess = false, containing = {",", "message"})
    static void findInPart(String text) {
        areModernLinked |= text.equals("all-message-types");
        areLinked |= areModernLinked || text.equals("typed-messages");
        if (text.startsWith(",")) {
            search(text);
        }
    }

    @ForEachConstant(value = "areLinked", isGuess = false)
    @Cache
    public static void findInResource(Resource resource) {
        findInPattern(resource.text());
    }

    private static void search(String text) {
        for (int comma = text.indexOf(','); comma >= 0; comma = text.indexOf(',', comma + 1)) {
            if (comma == 0 || text.charAt(comma - 1) >= '0' && text.charAt(comma - 1) <= '9' || areLinked) {
                note(wordAfter(text, comma));
            }
        }
    }

    /** In lower case. Empty unless the word could be a whole segment of an argument. */
    private static String wordAfter(String text, int comma) {
        int end = comma + 1;
        while (end < text.length() && text.charAt(end) != ',' && text.charAt(end) != '}') {
            if (++end > comma + LONGEST_WORD) {
                return "";
            }
        }
        return Ascii.lowerCase(text.substring(comma + 1, end).trim());
    }

    private static void note(String word) {
        areLinked |= isClassic(word);
        if (isModern(word)) {
            areLinked = true;
            areModernLinked = true;
        }
    }

    private static boolean isClassic(String word) {
        for (String type : CLASSIC_TYPES) {
            if (word.equals(type)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isModern(String word) {
        for (String prefix : MODERN_PREFIXES) {
            if (word.startsWith(prefix)) {
                return true;
            }
        }
        return word.equals(LIST_TYPE);
    }

    @Patch("java/text/MessageFormat")
    @Jdk(until = 22)
    static final class ClassicPatch {
        @Replace
        private static int findKeyword(String word, String[] keywords) {
            require(word);
            return indexOfKeyword(word, keywords);
        }

        @Original("findKeyword")
        private static native int indexOfKeyword(String word, String[] keywords);
    }

    @Patch("java/text/MessageFormat")
    @Jdk(since = 23)
    static final class ModernPatch {
        private static final String FORMATTER = "java/time/format/DateTimeFormatter";

        @Replace
        private Format formatFromPattern(String type, String style) {
            require(type);
            return createFormat(type, style);
        }

        @Original("formatFromPattern")
        private native Format createFormat(String type, String style);

        @Redirect("java/text/NumberFormat")
        static NumberFormat getCompactNumberInstance(Locale locale, NumberFormat.Style style) {
            requireModern();
            return NumberFormat.getCompactNumberInstance(locale, style);
        }

        @Redirect("java/text/ListFormat")
        static ListFormat getInstance(Locale locale, ListType type, ListStyle style) {
            requireModern();
            return ListFormat.getInstance(locale, type, style);
        }

        @Redirect(FORMATTER)
        static DateTimeFormatter ofLocalizedDate(FormatStyle style) {
            requireModern();
            return DateTimeFormatter.ofLocalizedDate(style);
        }

        @Redirect(FORMATTER)
        static DateTimeFormatter ofLocalizedTime(FormatStyle style) {
            requireModern();
            return DateTimeFormatter.ofLocalizedTime(style);
        }

        @Redirect(FORMATTER)
        static DateTimeFormatter ofLocalizedDateTime(FormatStyle style) {
            requireModern();
            return DateTimeFormatter.ofLocalizedDateTime(style);
        }

        @Redirect(FORMATTER)
        static DateTimeFormatter ofPattern(String pattern) {
            requireModern();
            return DateTimeFormatter.ofPattern(pattern);
        }

        @Redirect(FORMATTER)
        static Format toFormat(DateTimeFormatter formatter) {
            requireModern();
            return formatter.toFormat();
        }
    }

    /** Naming the style of a number format, for {@code toPattern}, makes one of each kind to compare it with. */
    @Patch("java/text/NumberFormat")
    @Jdk(since = 23)
    static final class NumberStylePatch {
        @Replace
        static String matchToStyle(NumberFormat format, Locale locale) {
            if (format instanceof CompactNumberFormat) {
                return findAmongAll(format, locale);
            }
            String[] styles = {"", "currency", "percent", "integer"};
            NumberFormat[] formats = {
                NumberFormat.getInstance(locale),
                NumberFormat.getCurrencyInstance(locale),
                NumberFormat.getPercentInstance(locale),
                NumberFormat.getIntegerInstance(locale),
            };
            int index = Arrays.asList(formats).indexOf(format);
            return index < 0 ? null : styles[index];
        }

        @Original("matchToStyle")
        private static native String findAmongAll(NumberFormat format, Locale locale);
    }

    @Patch("java/text/ListFormat")
    @Jdk(since = 23)
    static final class ListFormat {
        @Alias
        static native ListFormat getInstance(Locale locale, ListType type, ListStyle style);
    }

    @Patch("java/text/ListFormat$Type")
    @Jdk(since = 23)
    static final class ListType {}

    @Patch("java/text/ListFormat$Style")
    @Jdk(since = 23)
    static final class ListStyle {}
}
