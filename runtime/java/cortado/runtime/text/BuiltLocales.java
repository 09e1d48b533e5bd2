package cortado.runtime.text;

import cortado.runtime.Stage;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Inline;
import cortado.runtime.link.Original;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.WithCaller;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Links each locale that a {@code Locale.Builder} could put together from the constants that the program gives any. */
final class BuiltLocales {
    private static final List<String> LANGUAGES = new ArrayList<>();
    private static final List<String> REGIONS = new ArrayList<>(List.of(""));

    private BuiltLocales() {}

    @Fold
    static void noteLanguage(String language) {
        if (Stage.isBuildTime() && language != null) {
            LANGUAGES.add(language);
            REGIONS.forEach(region -> Locales.hold(new Locale(language, region)));
        }
    }

    @Fold
    static void noteRegion(String region) {
        if (Stage.isBuildTime() && region != null) {
            REGIONS.add(region);
            LANGUAGES.forEach(language -> Locales.hold(new Locale(language, region)));
        }
    }

    @Patch("java/util/Locale$Builder")
    static final class BuilderPatch {
        @Replace
        @WithCaller
        BuilderPatch setLanguage(String language) {
            return storeLanguage(language);
        }

        @Inline
        BuilderPatch setLanguage(String language, Class<?> caller) {
            noteLanguage(language);
            NearbyLanguages.linkIfComputed(language, caller);
            return storeLanguage(language);
        }

        @Replace
        @Inline
        BuilderPatch setRegion(String region) {
            noteRegion(region);
            return storeRegion(region);
        }

        @Original("setLanguage")
        private native BuilderPatch storeLanguage(String language);

        @Original("setRegion")
        private native BuilderPatch storeRegion(String region);
    }
}
