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
    @Cache
    private static boolean dateFormats;

    @Cache
    private static boolean unicodeProperties;

    @Cache
    private static boolean characterNames;

    @Cache
    private static boolean canonicalEquivalence;

    @Cache
    private static boolean jarUrls;

    private Features() {}

    /** The name is part of a longer literal, since by itself it would link the feature. */
    @Inline
    private static void require(boolean isLinked, String message) {
        if (!isLinked && !Stage.isBuildTime()) {
            throw NotLinked.error(message);
        }
    }

    public static void requireDateFormats() {
        require(dateFormats, "formatting of dates was not linked; build with -D cortado.link=date-formats");
    }

    public static void requireUnicodeProperties() {
        require(unicodeProperties, "scripts and blocks were not linked; build with -D cortado.link=unicode-properties");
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

    @ForEachConstant(value = "dateFormats", isGuess = false, containing = {"%", "date-formats"})
    static void findDateFormats(String text) {
        if (text.equals("date-formats") || contains(text, "%", "0123456789$<-", "tT")) {
            dateFormats = true;
        }
    }

    /** The name of a script or block starts with {@code Is} or {@code In}, has a key, or is appended later. */
    @ForEachConstant(value = "unicodeProperties", isGuess = false, containing = {"\\", "unicode-properties"})
    static void findUnicodeProperties(String text) {
        for (String escape : new String[] {"\\p{", "\\P{"}) {
            if (has(text, escape) && (text.endsWith(escape) || has(text, escape + "I") || has(text, "="))) {
                unicodeProperties = true;
            }
        }
        if (text.equals("unicode-properties")) {
            unicodeProperties = true;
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

    /** Links canonical equivalence unless the flags of a pattern are a constant without it. */
    @Fold
    public static void notePatternFlags(int flags) {
        if ((flags & java.util.regex.Pattern.CANON_EQ) != 0) {
            canonicalEquivalence = true;
        }
    }

    @BuildTime("contains")
    private static boolean has(String text, String part) {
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
