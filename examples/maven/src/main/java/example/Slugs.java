package example;

import cortado.annotation.Export;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Turns titles into parts of URLs. */
public final class Slugs {
    private Slugs() {}

    /** The words of a title, joined by hyphens. */
    @Export
    public static String slug(String title) {
        String plain = StringUtils.stripAccents(title).toLowerCase(Locale.ROOT);
        String slug = StringUtils.strip(plain.replaceAll("[^a-z0-9]+", "-"), "-");
        if (slug.isEmpty()) {
            throw new IllegalArgumentException("no letters or digits in \"" + title + "\"");
        }
        return slug;
    }
}
