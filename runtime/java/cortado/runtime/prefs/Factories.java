package cortado.runtime.prefs;

import cortado.runtime.Unsupported;
import cortado.runtime.lang.SystemProperties;
import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.ForEachConstant;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Classes;
import cortado.runtime.loader.Replacements;
import cortado.runtime.loader.Services;
import java.util.prefs.PreferencesFactory;

/** Chooses where preferences are kept: as a property says, or a service, or else in the files of a JVM on Linux. */
final class Factories {
    private static final Replacements<PreferencesFactory> NAMED = new Replacements<>(PreferencesFactory.class);

    private Factories() {}

    @ForEachConstant(value = "NAMED", isGuess = false)
    static void link(String literal) {
        NAMED.link(literal);
    }

    @RunTimeOnly
    static PreferencesFactory choose() {
        String name = SystemProperties.currentOr("java.util.prefs.PreferencesFactory", null);
        if (name != null) {
            return NAMED.create(name);
        } else if (Services.areDeclared(PreferencesFactory.class)) {
            return Services.ofClassPath(PreferencesFactory.class).iterator().next();
        } else if (!hasFileFactory()) {
            throw Unsupported.feature("the preferences of a JDK for Windows; link against a JDK for Linux or macOS");
        }
        return (PreferencesFactory) (Object) new FileFactory();
    }

    @Fold
    private static boolean hasFileFactory() {
        return Classes.find("java.util.prefs.".concat("FileSystemPreferencesFactory")) != null;
    }

    @Patch("java/util/prefs/Preferences")
    static final class PreferencesPatch {
        @Replace
        private static PreferencesFactory factory() {
            return choose();
        }
    }

    @Patch("java/util/prefs/FileSystemPreferencesFactory")
    static final class FileFactory {
        @Alias
        FileFactory() {}
    }
}
