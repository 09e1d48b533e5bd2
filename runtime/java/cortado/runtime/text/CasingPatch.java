package cortado.runtime.text;

import cortado.runtime.NotLinked;
import cortado.runtime.Stage;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import java.text.BreakIterator;
import java.util.Locale;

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

    /** This finds the end of a Greek word, for which Thai's dictionary need not be linked. */
    @Redirect("java/text/BreakIterator")
    static BreakIterator getWordInstance(Locale locale) {
        return BreakIterators.withRootRules(BreakIterators.WORDS);
    }

    @Patch("sun/text/Normalizer")
    static final class NormalizerPatch {
        @Alias
        static native int getCombiningClass(int codePoint);
    }
}
