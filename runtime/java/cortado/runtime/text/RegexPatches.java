package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.util.regex.Matcher;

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
        @Replace
        boolean match(Matcher matcher, int index, CharSequence text) {
            Features.requireCanonicalEquivalence();
            return matchComposed(matcher, index, text);
        }

        @Original("match")
        private native boolean matchComposed(Matcher matcher, int index, CharSequence text);
    }

    @Patch("java/util/regex/Pattern$XGrapheme")
    static final class GraphemePatch {
        @Replace
        boolean match(Matcher matcher, int index, CharSequence text) {
            Features.requireGraphemes();
            return matchGrapheme(matcher, index, text);
        }

        @Original("match")
        private native boolean matchGrapheme(Matcher matcher, int index, CharSequence text);
    }

    @Patch("java/util/regex/Pattern$GraphemeBound")
    static final class GraphemeBoundaryPatch {
        @Replace
        boolean match(Matcher matcher, int index, CharSequence text) {
            Features.requireGraphemes();
            return matchBoundary(matcher, index, text);
        }

        @Original("match")
        private native boolean matchBoundary(Matcher matcher, int index, CharSequence text);
    }
}
