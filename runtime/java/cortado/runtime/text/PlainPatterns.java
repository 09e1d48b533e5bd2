package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.util.regex.Pattern;

/** Does without regular expressions where a constant pattern is simple enough. */
final class PlainPatterns {
    private static final String SPECIAL = "\\^$.|?*+()[{";

    private PlainPatterns() {}

    private static String replaceFirst(String text, String target, String replacement) {
        int start = text.indexOf(target);
        return start < 0 ? text : text.substring(0, start) + replacement + text.substring(start + target.length());
    }

    @Patch("java/lang/String")
    static final class ReplacePatch {
        @Replace
        @Inline
        String replaceAll(String regex, String replacement) {
            String text = (String) (Object) this;
            return arePlain(regex, replacement)
                    ? text.replace(regex, replacement)
                    : Pattern.compile(regex).matcher(text).replaceAll(replacement);
        }

        /** Only constants are examined, so that other calls link one way and not both. */
        @Fold
        private static boolean arePlain(String regex, String replacement) {
            return Stage.isBuildTime()
                    && lacks(regex, SPECIAL)
                    && lacks(replacement, "\\$")
                    && !regex.isEmpty()
                    && !regex.equals(replacement);
        }

        private static boolean lacks(String text, String special) {
            for (int i = 0; text != null && i < text.length(); i++) {
                if (special.indexOf(text.charAt(i)) >= 0 || Character.isSurrogate(text.charAt(i))) {
                    return false;
                }
            }
            return text != null;
        }
    }

    /** The separator must be one plain character. */
    @Patch("java/lang/String")
    static final class SplitPatch {
        @Replace
        @Inline
        String[] split(String regex) {
            return split(regex, 0);
        }

        @Replace
        @Inline
        String[] split(String regex, int limit) {
            int separator = onlyCharacter(regex);
            String text = (String) (Object) this;
            return separator < 0
                    ? Pattern.compile(regex).split(text, limit)
                    : splitAt(text, separator, limit);
        }

        /** The one character that a regular expression matches, or -1 if that is not plain to see. */
        @Fold
        private static int onlyCharacter(String regex) {
            boolean isEscaped = regex.length() == 2 && regex.charAt(0) == '\\';
            if (regex.length() != 1 && !isEscaped) {
                return -1;
            }
            char c = regex.charAt(regex.length() - 1);
            boolean isAlphanumeric = c >= '0' && c <= '9' || Ascii.isLetter(c);
            boolean isSpecial = isEscaped ? isAlphanumeric : SPECIAL.indexOf(c) >= 0;
            return isSpecial || Character.isSurrogate(c) ? -1 : c;
        }

        private static String[] splitAt(String text, int separator, int limit) {
            int end = text.length();
            while (limit == 0 && end > 0 && text.charAt(end - 1) == separator) {
                end--;
            }
            if (end == 0 && !text.isEmpty()) {
                return new String[0];
            }
            int count = 1;
            for (int i = 0; i < end && count != limit; i++) {
                count += text.charAt(i) == separator ? 1 : 0;
            }
            String[] parts = new String[count];
            int start = 0;
            for (int i = 0; i < count - 1; i++) {
                int stop = text.indexOf(separator, start);
                parts[i] = text.substring(start, stop);
                start = stop + 1;
            }
            parts[count - 1] = text.substring(start, end);
            return parts;
        }
    }

    /** Its one pattern is a prefix of keys, whose dot stands for itself. */
    @Patch("sun/util/locale/provider/CalendarNameProviderImpl")
    static final class CalendarNamesPatch {
        @Redirect("java/lang/String")
        static String replaceFirst(String key, String prefix, String replacement) {
            return PlainPatterns.replaceFirst(key, prefix, replacement);
        }
    }

    /** Its patterns are a letter and a plus sign, and its replacements have a backslash before each sign. */
    @Patch("sun/util/cldr/CLDRTimeZoneNameProviderImpl")
    static final class ZoneNamesPatch {
        @Redirect("java/lang/String")
        static String replaceFirst(String format, String letters, String replacement) {
            int start = format.indexOf(letters.charAt(0));
            int end = start;
            while (end >= 0 && end < format.length() && format.charAt(end) == letters.charAt(0)) {
                end++;
            }
            return start < 0
                    ? format
                    : PlainPatterns.replaceFirst(format, format.substring(start, end), replacement.replace("\\", ""));
        }
    }

    /** Its one pattern asks for two ASCII letters. */
    @Patch("java/util/Currency")
    static final class CurrencyPatch {
        @Redirect("java/lang/String")
        static boolean matches(String country, String regex) {
            return country.length() == 2 && Ascii.isLetter(country.charAt(0)) && Ascii.isLetter(country.charAt(1));
        }
    }
}
