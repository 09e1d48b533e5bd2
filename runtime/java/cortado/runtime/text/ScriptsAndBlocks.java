package cortado.runtime.text;

import cortado.runtime.Features;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Cache;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;

/** Links Unicode's scripts, or its blocks, if a literal has a {@code \p{...}} that may name one. */
final class ScriptsAndBlocks {
    private static final String NOT_LINKED =
            "scripts and blocks were not linked; build with -D cortado.link=unicode-properties";

    @Cache
    private static boolean hasScripts;

    @Cache
    private static boolean hasBlocks;

    private ScriptsAndBlocks() {}

    /** The JDK's code reads both flags, or neither. */
    @ForEachConstant(value = "hasScripts", isGuess = false, containing = {"\\p{", "\\P{", "unicode-properties"})
    static void search(String text) {
        if (text.equals("unicode-properties")) {
            linkBoth();
        }
        for (int at = text.indexOf('{'); at >= 0; at = text.indexOf('{', at + 1)) {
            if (text.startsWith("\\p", at - 2) || text.startsWith("\\P", at - 2)) {
                int end = text.indexOf('}', at);
                note(end < 0 ? "" : text.substring(at + 1, end));
            }
        }
    }

    /** A name that is empty, or has a placeholder of a format, is completed at run time. */
    private static void note(String name) {
        if (name.isEmpty() || name.indexOf('=') >= 0 || name.indexOf('%') >= 0) {
            linkBoth();
        } else if (name.startsWith("In")) {
            hasBlocks = true;
        } else if (name.startsWith("Is")) {
            String rest = name.substring(2);
            hasScripts |= ScriptsPatch.forUnicodeProperty(rest, false) == null
                    && ScriptsPatch.forProperty(rest, false) == null;
        }
    }

    private static void linkBoth() {
        hasScripts = true;
        hasBlocks = true;
    }

    @Patch("java/util/regex/CharPredicates")
    static final class ScriptsPatch {
        @Redirect("java/lang/Character$UnicodeScript")
        static Character.UnicodeScript forName(String name) {
            Features.require(hasScripts, NOT_LINKED);
            return Character.UnicodeScript.forName(name);
        }

        @Alias
        static native Predicate forUnicodeProperty(String name, boolean ignoresCase);

        @Alias
        static native Predicate forProperty(String name, boolean ignoresCase);
    }

    /** Apart, since Java cannot overload on the result. */
    @Patch("java/util/regex/CharPredicates")
    static final class BlocksPatch {
        @Redirect("java/lang/Character$UnicodeBlock")
        static Character.UnicodeBlock forName(String name) {
            Features.require(hasBlocks, NOT_LINKED);
            return Character.UnicodeBlock.forName(name);
        }
    }

    @Patch("java/util/regex/Pattern$CharPredicate")
    interface Predicate {}
}
