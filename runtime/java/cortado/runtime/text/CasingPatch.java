package cortado.runtime.text;

import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import cortado.runtime.link.Replace;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.Objects;

/** Only Turkish, Azerbaijani and Lithuanian need to know combining marks to map case, so only they link that table. */
@Patch("java/lang/ConditionalSpecialCasing")
final class CasingPatch {
    private static final int FIRST_COMBINING_MARK = 0x300;

    @Cache
    private static boolean knowsMarks;

    @ForEachConstant("knowsMarks")
    static void findLanguages(Locale locale) {
        String language = locale.getLanguage();
        if (language.equals("tr") || language.equals("az") || language.equals("lt")) {
            knowsMarks = true;
        }
    }

    @Redirect("sun/text/Normalizer")
    static int getCombiningClass(int codePoint) {
        if (codePoint < FIRST_COMBINING_MARK) {
            return 0;
        }
        if (!knowsMarks && !Stage.isBuildTime()) {
            throw NotLinked.error("the case of combining marks was not linked; build with -D cortado.link=tr-TR");
        }
        return NormalizerPatch.getCombiningClass(codePoint);
    }

    @Patch("sun/text/Normalizer")
    static final class NormalizerPatch {
        @Alias
        static native int getCombiningClass(int codePoint);
    }

    /** Every locale but Thai has the same rules, so an iterator is a copy of one that was made at build time. */
    @Patch("java/text/BreakIterator")
    static final class BreakIteratorPatch {
        @Replace
        @Inline
        private static BreakIterator getBreakInstance(Locale locale, int kind) {
            Objects.requireNonNull(locale);
            return (BreakIterator) prototype(kind).clone();
        }

        @Fold
        private static BreakIterator prototype(int kind) {
            return createBreakInstance(Locale.ROOT, kind);
        }

        @Alias
        private static native BreakIterator createBreakInstance(Locale locale, int kind);

        @Alias
        @Inline
        static native BreakIterator getWordInstance(Locale locale);
    }
}
