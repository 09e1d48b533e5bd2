package cortado.runtime.text;

import cortado.runtime.link.Alias;
import cortado.runtime.link.Fold;
import cortado.runtime.link.Jdk;
import cortado.runtime.link.Patch;
import cortado.runtime.link.Replace;
import cortado.runtime.link.RunTimeOnly;
import cortado.runtime.loader.Classes;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The locales that the JDK has data for. Listing them links none of that data. */
final class AvailableLocales {
    private AvailableLocales() {}

    @RunTimeOnly
    private static Locale[] all() {
        LocaleRequests.hasListedAll = true;
        return parse().toArray(new Locale[0]);
    }

    static Set<Locale> parse() {
        Set<Locale> locales = new HashSet<>();
        for (String tag : tags().split(" ")) {
            // Three locales have a variant of two letters, which a language tag cannot have.
            boolean isIllFormed = tag.length() == 8 && tag.charAt(2) == '-' && tag.charAt(5) == '-';
            locales.add(isIllFormed
                    ? new Locale(tag.substring(0, 2), tag.substring(3, 5), tag.substring(6))
                    : Locale.forLanguageTag(tag));
        }
        return locales;
    }

    @Fold
    private static String tags() {
        String[] catalogs = {
            "sun.util.cldr.CLDRBaseLocaleDataMetaInfo",
            "sun.util.resources.cldr.provider.CLDRLocaleDataMetaInfo",
            "sun.util.locale.provider.BaseLocaleDataMetaInfo",
            "sun.util.resources.provider.NonBaseLocaleDataMetaInfo",
        };
        Set<String> tags = new TreeSet<>(List.of("und", "en", "en-US"));
        for (String catalog : catalogs) {
            if (Classes.find(catalog) != null) {
                String listed = ((Catalog) Classes.instantiate(catalog)).availableLanguageTags("AvailableLocales");
                Collections.addAll(tags, listed.split(" "));
            }
        }
        tags.remove("");
        return String.join(" ", tags);
    }

    @Patch("sun/util/locale/provider/LocaleDataMetaInfo")
    interface Catalog {
        @Alias
        String availableLanguageTags(String category);
    }

    @Patch("sun/util/locale/provider/LocaleServiceProviderPool")
    static final class PoolPatch {
        @Replace
        Locale[] getAvailableLocales() {
            return all();
        }

        @Replace
        static Locale[] getAllAvailableLocales() {
            return all();
        }

        @Replace
        @Jdk(since = 21)
        static Stream<Locale> streamAllAvailableLocales() {
            return Arrays.stream(all());
        }
    }
}
