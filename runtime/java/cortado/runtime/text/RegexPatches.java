package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.text.Normalizer;

/** Links the large tables behind regular expressions only where {@link Features} finds a use. */
final class RegexPatches {
    private RegexPatches() {}

    @Patch("java/util/regex/Pattern")
    static final class PatternPatch {
        @Alias
        private PatternPatch(String regex, int flags) {}

        @Replace
        @Inline
        static PatternPatch compile(String regex, int flags) {
            Features.notePatternFlags(flags);
            return new PatternPatch(regex, flags);
        }

        @Replace
        private static String normalize(String regex) {
            Features.requireCanonicalEquivalence();
            return expandEquivalents(regex);
        }

        @Original("normalize")
        private static native String expandEquivalents(String regex);

        @Redirect("java/lang/Character")
        static int codePointOf(String name) {
            Features.requireCharacterNames();
            return Character.codePointOf(name);
        }
    }

    @Patch("java/util/regex/Pattern$NFCCharProperty")
    static final class ComposedPropertyPatch {
        @Redirect("java/text/Normalizer")
        static String normalize(CharSequence text, Normalizer.Form form) {
            Features.requireCanonicalEquivalence();
            return Normalizer.normalize(text, form);
        }
    }

    @Patch("java/util/regex/CharPredicates")
    static final class PredicatesPatch {
        @Redirect("java/lang/Character$UnicodeScript")
        static Character.UnicodeScript forName(String name) {
            Features.requireUnicodeProperties();
            return Character.UnicodeScript.forName(name);
        }
    }

    /** Apart, since Java cannot overload on the result. */
    @Patch("java/util/regex/CharPredicates")
    static final class BlockPredicatesPatch {
        @Redirect("java/lang/Character$UnicodeBlock")
        static Character.UnicodeBlock forName(String name) {
            Features.requireUnicodeProperties();
            return Character.UnicodeBlock.forName(name);
        }
    }

    /** Splitting at a constant that is one plain character links no regular expressions. */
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
                    ? java.util.regex.Pattern.compile(regex).split(text, limit)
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
            boolean isAlphanumeric = c >= '0' && c <= '9' || (c | ' ') >= 'a' && (c | ' ') <= 'z';
            boolean isSpecial = isEscaped ? isAlphanumeric : "\\^$.|?*+()[{".indexOf(c) >= 0;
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
}
