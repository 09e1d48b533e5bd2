package cortado.record;

import java.util.Locale;

/** Writes locales as the runtime's {@code LocaleRequests} reads them. */
final class LocaleNames {
    /** That of {@code new Locale("en_US")}, a common slip. */
    private static final int MAX_LANGUAGE_LENGTH = 5;
    /** That of a region's number. */
    private static final int MAX_COUNTRY_LENGTH = 3;
    /** That of any subtag (RFC 5646, section 2.1). */
    private static final int MAX_VARIANT_LENGTH = 8;

    private LocaleNames() {}

    /** A language tag, or the five parts of a locale that has none. Null if it may hold the program's data. */
    static String of(Locale locale) {
        if (locale.getLanguage().length() > MAX_LANGUAGE_LENGTH
                || locale.getCountry().length() > MAX_COUNTRY_LENGTH
                || locale.getVariant().length() > MAX_VARIANT_LENGTH
                || locale.getExtension(Locale.PRIVATE_USE_EXTENSION) != null) {
            return null;
        }
        String tag = locale.toLanguageTag();
        if (Locale.forLanguageTag(tag).equals(locale)) {
            return tag;
        }
        StringBuilder extensions = new StringBuilder();
        for (char key : locale.getExtensionKeys()) {
            extensions.append(extensions.isEmpty() ? "" : "-").append(key).append('-').append(locale.getExtension(key));
        }
        return String.join("/",
                locale.getLanguage(), locale.getScript(), locale.getCountry(), locale.getVariant(), extensions);
    }
}
