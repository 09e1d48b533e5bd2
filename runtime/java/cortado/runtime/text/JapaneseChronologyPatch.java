package cortado.runtime.text;

import cortado.runtime.link.Patch;
import cortado.runtime.link.Redirect;
import java.util.Locale;

/**
 * The chronology names a Japanese locale only to get at the imperial calendar, for the lengths of years. That would
 * link all Japanese text into any program that formats a date.
 */
@Patch("java/time/chrono/JapaneseChronology")
final class JapaneseChronologyPatch {
    private JapaneseChronologyPatch() {}

    @Redirect("java/util/Locale")
    static Locale forLanguageTag(String tag) {
        return new Locale.Builder().setUnicodeLocaleKeyword("ca", "japanese").build();
    }
}
