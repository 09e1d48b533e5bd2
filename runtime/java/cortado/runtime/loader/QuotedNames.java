package cortado.runtime.loader;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Finds the names of files that a text has in quotes, as in {@code <#include "footer.ftl">}. */
final class QuotedNames {
    private QuotedNames() {}

    /** Each has a dot. There are none in a binary file. */
    static List<String> in(byte[] text) {
        List<String> names = new ArrayList<>();
        for (int at = 0; at < text.length && text[at] != 0; at++) {
            if (text[at] == '"' || text[at] == '\'') {
                String name = nameAfter(text, at);
                if (name != null) {
                    names.add(name);
                }
            }
        }
        return names;
    }

    /** Null unless a name follows this quote, and ends at the same kind of quote or at a URL's fragment. */
    private static String nameAfter(byte[] text, int quote) {
        boolean hasDot = false;
        for (int at = quote + 1; at < text.length && (text[at] & 0xff) > ' '; at++) {
            if (text[at] == text[quote] || text[at] == '#') {
                return hasDot ? new String(text, quote + 1, at - quote - 1, StandardCharsets.UTF_8) : null;
            }
            hasDot |= text[at] == '.';
        }
        return null;
    }
}
