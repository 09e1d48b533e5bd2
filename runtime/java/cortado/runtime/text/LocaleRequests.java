package cortado.runtime.text;

import cortado.runtime.Advice;
import cortado.runtime.NotLinked;
import cortado.runtime.link.Cold;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The texts that ask for locales: reads them at build time, and writes the one that cures a miss. */
final class LocaleRequests {
    private static final String PREFIX = "locale:";
    private static final String[] TAG_SHAPES = {"aa-AA", "aa-Aaaa-AA", "aa-419"};

    /** What {@code --locale common} stands for, with each language by itself. */
    private static final String COMMON = "ar-EG ar-SA bg-BG bn-BD ca-ES cs-CZ da-DK de-AT de-CH de-DE el-GR en-AU "
            + "en-CA en-GB en-IN en-US es-ES es-MX fa-IR fi-FI fr-CA fr-CH fr-FR he-IL hi-IN hr-HR hu-HU id-ID it-IT "
            + "ja-JP ko-KR nb-NO nl-NL no-NO pl-PL pt-BR pt-PT ro-RO ru-RU sk-SK sv-SE th-TH tr-TR uk-UA vi-VN zh-CN "
            + "zh-TW";

    /** Whether the program has asked for the list of all locales, and so may use any. */
    static boolean hasListedAll;

    private LocaleRequests() {}

    /** The locales that a literal or {@code --locale} asks for. */
    static List<Locale> namedBy(String text) {
        if (isTag(text)) {
            return List.of(Locale.forLanguageTag(text.replace('_', '-')));
        }
        return text.startsWith(PREFIX) ? requestedBy(text.substring(PREFIX.length())) : List.of();
    }

    private static List<Locale> requestedBy(String request) {
        List<Locale> locales = new ArrayList<>();
        if (request.equals("all")) {
            locales.addAll(AvailableLocales.parse());
        } else if (request.equals("common")) {
            for (String tag : COMMON.split(" ")) {
                locales.add(Locale.forLanguageTag(tag));
                locales.add(Locale.forLanguageTag(tag.substring(0, 2)));
            }
        } else if (request.split("/", -1).length == 5) {
            String[] parts = request.split("/", -1);
            Locales.Extensions extensions = patchOf(Locale.forLanguageTag("und" + subtag(parts[4]))).localeExtensions;
            locales.add(Locales.LocalePatch.getInstance(parts[0], parts[1], parts[2], parts[3], extensions));
        } else {
            locales.add(Locale.forLanguageTag(request));
        }
        return locales;
    }

    /** Whether a text is surely meant as a locale. A language by itself, such as {@code id}, is too often a word. */
    private static boolean isTag(String text) {
        for (String shape : TAG_SHAPES) {
            if (hasShape(text, shape)) {
                return true;
            }
        }
        return false;
    }

    static boolean hasShape(String text, String shape) {
        boolean isAlike = text.length() == shape.length();
        for (int i = 0; isAlike && i < text.length(); i++) {
            char c = text.charAt(i);
            char kind = c >= 'a' && c <= 'z' ? 'a' : c >= 'A' && c <= 'Z' ? 'A' : c == '_' ? '-' : c;
            isAlike = kind == shape.charAt(i);
        }
        return isAlike;
    }

    /** The JDK's own way to a language tag is much code, and not every locale has one. */
    @Cold
    static LinkageError notLinked(Locale locale) {
        Locales.Extensions extensions = patchOf(locale).localeExtensions;
        String extension = extensions == null ? "" : extensions.id;
        String language = locale.getLanguage();
        String country = locale.getCountry();
        String tag = language + subtag(locale.getScript()) + subtag(country) + subtag(locale.getVariant())
                + subtag(extension);
        String problem = "the locale " + tag + " was not linked";
        String family = hasListedAll ? "all" : "common";
        boolean isWellFormed = (hasShape(language, "aa") || hasShape(language, "aaa"))
                && (country.isEmpty() || hasShape(country, "AA"))
                && locale.getVariant().isEmpty();
        if (isWellFormed) {
            return NotLinked.error(problem + "; build with --locale " + tag + "," + family);
        }
        String parts =
                language + "/" + locale.getScript() + "/" + country + "/" + locale.getVariant() + "/" + extension;
        return new Advice().link(PREFIX.concat(parts)).add("--locale", family).after(problem);
    }

    private static String subtag(String part) {
        return part.isEmpty() ? part : "-".concat(part);
    }

    private static Locales.LocalePatch patchOf(Locale locale) {
        return (Locales.LocalePatch) (Object) locale;
    }
}
