package cortado.runtime.text;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import java.text.BreakIterator;
import java.util.Locale;
import java.util.Objects;

/** Every locale but Thai has the same rules, so an iterator is a copy of one that was made at build time. */
@Patch("java/text/BreakIterator")
final class BreakIteratorPatch {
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
