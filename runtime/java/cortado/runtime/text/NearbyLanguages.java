package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.lang.ClassPatch;
import cortado.runtime.link.BuildTime;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import java.util.Locale;

/**
 * Links the languages that a class has in literals like {@code "fi"} or {@code "es,pl"}, if it makes a locale from a
 * computed name. In any other class, two letters are too often a word.
 */
final class NearbyLanguages {
    private NearbyLanguages() {}

    @Inline
    static void linkIfComputed(String name, Class<?> caller) {
        if (!isConstant(name)) {
            linkFor(caller);
        }
    }

    @Fold
    private static boolean isConstant(String name) {
        return Stage.isBuildTime();
    }

    @Fold
    private static void linkFor(Class<?> caller) {
        if (Stage.isBuildTime() && Stage.guesses() && ClassPatch.of(caller).isApplication()) {
            for (String literal : literalsOfNest(caller)) {
                for (int at = 0; isListOfCodes(literal) && at < literal.length(); at += 3) {
                    Locales.hold(Locale.forLanguageTag(literal.substring(at, at + 2)));
                }
            }
        }
    }

    private static boolean isListOfCodes(String text) {
        boolean isList = text.length() % 3 == 2;
        for (int i = 0; isList && i < text.length(); i++) {
            char c = text.charAt(i);
            isList = i % 3 == 2 ? " ,;|".indexOf(c) >= 0 : c >= 'a' && c <= 'z';
        }
        return isList;
    }

    @BuildTime("literalsOfNest")
    private static native String[] literalsOfNest(Class<?> member);
}
