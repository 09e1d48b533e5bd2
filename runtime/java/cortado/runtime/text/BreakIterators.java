package cortado.runtime.text;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.text.BreakIterator;
import java.util.Locale;

/** An iterator is a copy of one that was made at build time. Only Thai has rules of its own, and a dictionary. */
final class BreakIterators {
    /** The JDK's numbers for kinds of iterator. */
    static final int WORDS = 1;

    private static final int LINES = 2;

    // Null unless a Thai locale is linked. Each takes most of what one call at build time may take.
    private static BreakIterator thaiWords;
    private static BreakIterator thaiLines;

    private BreakIterators() {}

    @Inline
    static BreakIterator withRootRules(int kind) {
        return (BreakIterator) prototype(kind).clone();
    }

    @Fold
    private static BreakIterator prototype(int kind) {
        return IteratorPatch.createBreakInstance(Locale.ROOT, kind);
    }

    @ForEachConstant("thaiWords")
    static void linkWords(Locale locale) {
        if (thaiWords == null && isThai(locale)) {
            thaiWords = IteratorPatch.createBreakInstance(locale, WORDS);
        }
    }

    @ForEachConstant("thaiLines")
    static void linkLines(Locale locale) {
        if (thaiLines == null && isThai(locale)) {
            thaiLines = IteratorPatch.createBreakInstance(locale, LINES);
        }
    }

    static boolean isThai(Locale locale) {
        return locale.getLanguage().equals("th");
    }

    @Patch("java/text/BreakIterator")
    static final class IteratorPatch {
        @Replace
        @Inline
        private static BreakIterator getBreakInstance(Locale locale, int kind) {
            if (!isThai(locale) || kind != WORDS && kind != LINES) {
                return withRootRules(kind);
            }
            return (BreakIterator) Locales.require(kind == WORDS ? thaiWords : thaiLines, locale).clone();
        }

        @Alias
        static native BreakIterator createBreakInstance(Locale locale, int kind);

        @Alias
        @Inline
        static native BreakIterator getWordInstance(Locale locale);
    }
}
