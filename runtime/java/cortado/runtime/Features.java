package cortado.runtime;

import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;

/**
 * Large parts of the library that small ones can reach, but only through a piece of syntax in a format, pattern or
 * URL. Each is linked if a literal of the program has that syntax, or is the feature's name.
 */
public final class Features {
    /** The start of the format that logging has by default, which formats only a {@code ZonedDateTime}. */
    private static final String LOG_FORMAT = "%1$tb %1$td, %1$tY ";

    private static final String FORMAT_FLAGS = "0123456789$<-";
    private static final String NO_DATE_FORMATS =
            "formatting of dates was not linked; build with -D cortado.link=date-formats";

    @Cache
    private static boolean dateFormats;

    @Cache
    private static boolean calendarFormats;

    @Cache
    private static boolean zoneFormats;

    @Cache
    private static boolean graphemes;

    @Cache
    private static boolean characterNames;

    @Cache
    private static boolean canonicalEquivalence;

    @Cache
    private static boolean jarUrls;

    @Cache
    private static boolean httpUrls;

    private Features() {}

    /** The name is part of a longer literal, since by itself it would link the feature. */
    @Inline
    public static void require(boolean isLinked, String message) {
        if (!isLinked && !Stage.isBuildTime()) {
            throw NotLinked.error(message);
        }
    }

    public static void requireDateFormats() {
        require(dateFormats, NO_DATE_FORMATS);
    }

    /** For an argument of {@code %t} that is not of {@code java.time}. */
    public static void requireCalendarFormats() {
        require(calendarFormats, NO_DATE_FORMATS);
    }

    /** For the uses of the names of time zones that most programs can reach, but few have. */
    public static void requireZoneFormats() {
        require(zoneFormats, NO_DATE_FORMATS);
    }

    public static void requireGraphemes() {
        require(graphemes, "graphemes in patterns were not linked; build with -D cortado.link=graphemes");
    }

    public static void requireCharacterNames() {
        require(characterNames, "names of characters were not linked; build with -D cortado.link=character-names");
    }

    public static void requireCanonicalEquivalence() {
        require(canonicalEquivalence, "CANON_EQ was not linked; build with -D cortado.link=canonical-equivalence");
    }

    public static void requireJarUrls() {
        require(jarUrls, "reading from jar: URLs was not linked; build with -D cortado.link=jar-urls");
    }

    public static void requireHttpUrls() {
        require(httpUrls, "reading from http: and https: URLs was not linked; build with -D cortado.link=http-urls");
    }

    /** Libraries are full of such URLs that they never open, so the linker looks for better evidence than a literal. */
    @ForEachConstant(value = "httpUrls", skipsJdk = true, isGuess = false, containing = "http-urls")
    static void findHttpUrls(String text) {
        httpUrls |= text.equals("http-urls");
    }

    @Fold
    public static void linkJarUrls() {
        jarUrls = true;
    }

    @ForEachConstant(value = "jarUrls", skipsJdk = true, isGuess = false, containing = "jar")
    static void findJarUrls(String text) {
        if (text.equals("jar-urls") || text.startsWith("jar:")) {
            jarUrls = true;
        }
    }

    @Fold
    public static void linkDateFormats() {
        dateFormats = true;
        calendarFormats = true;
        zoneFormats = true;
    }

    @Fold
    public static void linkZoneFormats() {
        zoneFormats = true;
    }

    /** A text that ends in {@code %t} may be continued in any way. */
    @ForEachConstant(value = "dateFormats", isGuess = false, containing = {"%", "date-formats"})
    static void findDateFormats(String text) {
        if (text.equals("date-formats")) {
            linkDateFormats();
        } else if (contains(text, "%", FORMAT_FLAGS, "tT")) {
            dateFormats = true;
            calendarFormats |= !text.startsWith(LOG_FORMAT) || !text.endsWith("%6$s%n");
            zoneFormats |= contains(text, "t", "", "Zc") || contains(text, "T", "", "Zc")
                    || text.endsWith("t") || text.endsWith("T");
        }
    }

    /** A program's own formatter may copy the format of logging, and give it a {@code Date}. */
    @ForEachConstant(value = "calendarFormats", skipsJdk = true, isGuess = false, containing = LOG_FORMAT)
    static void findCopyOfLogFormat(String text) {
        calendarFormats = true;
    }

    @ForEachConstant(value = "zoneFormats", isGuess = false, containing = "date-formats")
    static void findZoneFormats(String text) {
        if (text.equals("date-formats")) {
            linkZoneFormats();
        }
    }

    @ForEachConstant(value = "graphemes", isGuess = false, containing = {"\\", "graphemes"})
    static void findGraphemes(String text) {
        if (text.equals("graphemes") || has(text, "\\X") || has(text, "\\b{")) {
            graphemes = true;
        }
    }

    @ForEachConstant(value = "characterNames", isGuess = false, containing = {"\\N{", "character-names"})
    static void findCharacterNames(String text) {
        if (text.equals("character-names") || has(text, "\\N{")) {
            characterNames = true;
        }
    }

    @ForEachConstant(value = "canonicalEquivalence", isGuess = false, containing = {"(?", "canonical-equivalence"})
    static void findCanonicalEquivalence(String text) {
        if (text.equals("canonical-equivalence") || contains(text, "(?", "idmsuxU", "c")) {
            canonicalEquivalence = true;
        }
    }

    /** Links canonical equivalence if the flags of a pattern are a constant with it. */
    @Fold
    public static void notePatternFlags(int flags) {
        if (Stage.isBuildTime() && (flags & java.util.regex.Pattern.CANON_EQ) != 0) {
            canonicalEquivalence = true;
        }
    }

    /** As {@code contains}, but not interpreted at build time. */
    @BuildTime("contains")
    public static boolean has(String text, String part) {
        return text.contains(part);
    }

    /** Whether the text has {@code start}, then any number of the {@code fillers}, then one of the {@code ends}. */
    private static boolean contains(String text, String start, String fillers, String ends) {
        for (int at = has(text, start) ? text.indexOf(start) : -1; at >= 0; at = text.indexOf(start, at + 1)) {
            int next = at + start.length();
            while (next < text.length() && fillers.indexOf(text.charAt(next)) >= 0) {
                next++;
            }
            if (next < text.length() && ends.indexOf(text.charAt(next)) >= 0) {
                return true;
            }
        }
        return false;
    }
}
