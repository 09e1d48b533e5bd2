package cortado.runtime.logging;

import cortado.runtime.Features;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Cache;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import java.util.Arrays;

/**
 * Whether logging may get another configuration than the JDK's. Such a one can name any class, charset or format of
 * dates, which takes more than logging itself does.
 */
final class CustomConfiguration {
    private static final String[] PROPERTIES = {
        LogManagerPatch.CONFIGURATION_CLASS, LogManagerPatch.CONFIGURATION_FILE, "java.util.logging.manager",
    };

    @Cache
    private static boolean isLinked;

    private CustomConfiguration() {}

    @Fold
    static void link() {
        isLinked = true;
        Features.linkDateFormats();
    }

    static void require() {
        linkIfGiven();
        Features.require(
                isLinked, "configuring of logging was not linked; build with -D cortado.link=logging-configuration");
    }

    @Fold
    private static void linkIfGiven() {
        for (String key : PROPERTIES) {
            if (SystemProperties.isGiven(key)) {
                link();
            }
        }
    }

    /** A program that names one of the properties may set it. */
    @ForEachConstant(value = "isLinked", skipsJdk = true, isGuess = false, containing = "logging")
    static void linkIfNamed(String literal) {
        if (literal.equals("logging-configuration") || Arrays.asList(PROPERTIES).contains(literal)) {
            link();
        }
    }
}
